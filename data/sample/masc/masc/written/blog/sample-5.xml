<SimpleWsdDoc>
<word text="He" break_level="SENTENCE_BREAK"/>
<word text="keeps" break_level="SPACE_BREAK"/>
<word text="his" break_level="SPACE_BREAK"/>
<word text="savings" break_level="SPACE_BREAK"/>
<word text="in" break_level="SPACE_BREAK"/>
<word text="a" break_level="SPACE_BREAK"/>
<word text="bank" sense="bank%1:14:00::" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="The" break_level="SENTENCE_BREAK"/>
<word text="canoe" break_level="SPACE_BREAK"/>
<word text="drifted" break_level="SPACE_BREAK"/>
<word text="to" break_level="SPACE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="bank" sense="bank%1:17:01::" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="She" break_level="SENTENCE_BREAK"/>
<word text="grows" break_level="SPACE_BREAK"/>
<word text="tomato" break_level="SPACE_BREAK"/>
<word text="plants" sense="plant%1:03:00::" break_level="SPACE_BREAK"/>
<word text="from" break_level="SPACE_BREAK"/>
<word text="seed" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="The" break_level="SENTENCE_BREAK"/>
<word text="car" break_level="SPACE_BREAK"/>
<word text="plant" sense="plant%1:06:01::" break_level="SPACE_BREAK"/>
<word text="added" break_level="SPACE_BREAK"/>
<word text="a" break_level="SPACE_BREAK"/>
<word text="night" break_level="SPACE_BREAK"/>
<word text="shift" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="An" break_level="SENTENCE_BREAK"/>
<word text="owl" break_level="SPACE_BREAK"/>
<word text="swooped" break_level="SPACE_BREAK"/>
<word text="on" break_level="SPACE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="mouse" sense="mouse%1:05:00::" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="Drag" break_level="SENTENCE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="icon" break_level="SPACE_BREAK"/>
<word text="with" break_level="SPACE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="mouse" sense="mouse%1:06:00::" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="The" break_level="SENTENCE_BREAK"/>
<word text="dog" break_level="SPACE_BREAK"/>
<word text="ran" sense="run%2:38:00::" break_level="SPACE_BREAK"/>
<word text="after" break_level="SPACE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="ball" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="They" break_level="SENTENCE_BREAK"/>
<word text="run" sense="run%2:41:00::" break_level="SPACE_BREAK"/>
<word text="a" break_level="SPACE_BREAK"/>
<word text="school" break_level="SPACE_BREAK"/>
<word text="for" break_level="SPACE_BREAK"/>
<word text="cooks" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="A" break_level="SENTENCE_BREAK"/>
<word text="bright" sense="bright%3:00:00::" break_level="SPACE_BREAK"/>
<word text="flash" break_level="SPACE_BREAK"/>
<word text="filled" break_level="SPACE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="sky" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="His" break_level="SENTENCE_BREAK"/>
<word text="daughter" break_level="SPACE_BREAK"/>
<word text="is" break_level="SPACE_BREAK"/>
<word text="very" break_level="SPACE_BREAK"/>
<word text="bright" sense="bright%5:00:00:intelligent:00" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="The" break_level="SENTENCE_BREAK"/>
<word text="team" break_level="SPACE_BREAK"/>
<word text="trains" break_level="SPACE_BREAK"/>
<word text="hard" sense="hard%4:02:00::" break_level="SPACE_BREAK"/>
<word text="every" break_level="SPACE_BREAK"/>
<word text="day" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="The" break_level="SENTENCE_BREAK"/>
<word text="plane" break_level="SPACE_BREAK"/>
<word text="landed" break_level="SPACE_BREAK"/>
<word text="hard" sense="hard%4:02:01::" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="The" break_level="SENTENCE_BREAK"/>
<word text="race" break_level="SPACE_BREAK"/>
<word text="takes_place" sense="take_place%2:30:00::" break_level="SPACE_BREAK"/>
<word text="at" break_level="SPACE_BREAK"/>
<word text="noon" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
</SimpleWsdDoc>
