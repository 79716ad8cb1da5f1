<SimpleWsdDoc>
<word text="The" break_level="SENTENCE_BREAK"/>
<word text="bank" sense="bank%1:14:00::" break_level="SPACE_BREAK"/>
<word text="closed" break_level="SPACE_BREAK"/>
<word text="my" break_level="SPACE_BREAK"/>
<word text="account" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="Willows" break_level="SENTENCE_BREAK"/>
<word text="line" break_level="SPACE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="bank" sense="bank%1:17:01::" break_level="SPACE_BREAK"/>
<word text="of" break_level="SPACE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="stream" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="Few" break_level="SENTENCE_BREAK"/>
<word text="plants" sense="plant%1:03:00::" break_level="SPACE_BREAK"/>
<word text="survive" break_level="SPACE_BREAK"/>
<word text="in" break_level="SPACE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="desert" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="Smoke" break_level="SENTENCE_BREAK"/>
<word text="rose" break_level="SPACE_BREAK"/>
<word text="from" break_level="SPACE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="chemical" break_level="SPACE_BREAK"/>
<word text="plant" sense="plant%1:06:01::" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="We" break_level="SENTENCE_BREAK"/>
<word text="set" break_level="SPACE_BREAK"/>
<word text="a" break_level="SPACE_BREAK"/>
<word text="trap" break_level="SPACE_BREAK"/>
<word text="for" break_level="SPACE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="mice" sense="mouse%1:05:00::" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="The" break_level="SENTENCE_BREAK"/>
<word text="keyboard" break_level="SPACE_BREAK"/>
<word text="comes" break_level="SPACE_BREAK"/>
<word text="with" break_level="SPACE_BREAK"/>
<word text="a" break_level="SPACE_BREAK"/>
<word text="mouse" sense="mouse%1:06:00::" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="Do" break_level="SENTENCE_BREAK"/>
<word text="n't" break_level="SPACE_BREAK"/>
<word text="run" sense="run%2:38:00::" break_level="SPACE_BREAK"/>
<word text="on" break_level="SPACE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="stairs" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="She" break_level="SENTENCE_BREAK"/>
<word text="ran" sense="run%2:41:00::" break_level="SPACE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="farm" break_level="SPACE_BREAK"/>
<word text="alone" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="The" break_level="SENTENCE_BREAK"/>
<word text="moon" break_level="SPACE_BREAK"/>
<word text="is" break_level="SPACE_BREAK"/>
<word text="bright" sense="bright%3:00:00::" break_level="SPACE_BREAK"/>
<word text="tonight" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="A" break_level="SENTENCE_BREAK"/>
<word text="bright" sense="bright%5:00:00:intelligent:00" break_level="SPACE_BREAK"/>
<word text="pupil" break_level="SPACE_BREAK"/>
<word text="asks" break_level="SPACE_BREAK"/>
<word text="questions" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="Think" break_level="SENTENCE_BREAK"/>
<word text="hard" sense="hard%4:02:00::" break_level="SPACE_BREAK"/>
<word text="before" break_level="SPACE_BREAK"/>
<word text="you" break_level="SPACE_BREAK"/>
<word text="answer" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="Kick" break_level="SENTENCE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="ball" break_level="SPACE_BREAK"/>
<word text="hard" sense="hard%4:02:01::" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="The" break_level="SENTENCE_BREAK"/>
<word text="trial" break_level="SPACE_BREAK"/>
<word text="took_place" sense="take_place%2:30:00::" break_level="SPACE_BREAK"/>
<word text="in" break_level="SPACE_BREAK"/>
<word text="secret" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
</SimpleWsdDoc>
