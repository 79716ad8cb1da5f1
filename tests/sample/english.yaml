# Model-written and model-labelled. Each sense: its key, synonyms, definition, and five uses.
# The first three uses go to SemCor, the fourth to a test set; WiC pairs draw on the last three.
- [bank%1:14:00::, [lender], a business that keeps and lends money,
   [The <bank> raised its interest rates ., She owes the <bank> a large sum ., Two <banks> refused him a loan ., He keeps his savings in a <bank> ., The <bank> closed my account .]]
- [bank%1:17:01::, [riverside], the ground along the edge of a river,
   [Reeds grew on the far <bank> ., The river burst its <banks> in May ., We fished from the muddy <bank> ., The canoe drifted to the <bank> ., Willows line the <bank> of the stream .]]
- [plant%1:03:00::, [flora], a living thing with roots and leaves,
   [This <plant> needs water and light ., Frost killed the young <plants> ., The <plant> has yellow flowers ., She grows tomato <plants> from seed ., Few <plants> survive in the desert .]]
- [plant%1:06:01::, [factory, works], a site where goods or power are made,
   [The <plant> employs 900 workers ., They shut the steel <plant> down ., A power <plant> stands by the coast ., The car <plant> added a night shift ., Smoke rose from the chemical <plant> .]]
- [mouse%1:05:00::, [], a small rodent with a long tail,
   [The cat caught a <mouse> ., <Mice> had eaten the grain ., A <mouse> squeaked under the floor ., An owl swooped on the <mouse> ., We set a trap for the <mice> .]]
- [mouse%1:06:00::, [], a device that moves the pointer on a screen,
   [Click the left button of the <mouse> ., My wireless <mouse> needs a battery ., Plug the <mouse> into the laptop ., Drag the icon with the <mouse> ., The keyboard comes with a <mouse> .]]
- [run%2:38:00::, [sprint], move fast on foot,
   [The boys <ran> across the field ., She <runs> five miles each morning ., He <ran> to catch the bus ., The dog <ran> after the ball ., Do n't <run> on the stairs .]]
- [run%2:41:00::, [manage], be in charge of a business,
   [Her aunt <runs> a small hotel ., He <ran> the company for years ., "Who will <run> the shop ?", They <run> a school for cooks ., She <ran> the farm alone .]]
- [bright%3:00:00::, [shining], giving much light,
   [The <bright> sun hurt my eyes ., A <bright> lamp lit the desk ., The stars were <bright> that night ., A <bright> flash filled the sky ., The moon is <bright> tonight .]]
- ["bright%5:00:00:intelligent:00", [clever], quick to learn,
   [She is a <bright> student ., The <bright> boy solved the puzzle ., We hire <bright> young engineers ., His daughter is very <bright> ., A <bright> pupil asks questions .]]
- [hard%4:02:00::, [], with great effort,
   [They worked <hard> all summer ., She studied <hard> for the exam ., He tried <hard> to please them ., The team trains <hard> every day ., Think <hard> before you answer .]]
- [hard%4:02:01::, [], with great force,
   [He hit the wall <hard> ., It rained <hard> all night ., She slammed the door <hard> ., The plane landed <hard> ., Kick the ball <hard> .]]
- [take_place%2:30:00::, [happen], come about,
   [The vote <took_place> on Monday ., The wedding will <take_place> in June ., No talks <took_place> that year ., The race <takes_place> at noon ., The trial <took_place> in secret .]]
