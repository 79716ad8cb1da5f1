<SimpleWsdDoc>
<word text="The" break_level="SENTENCE_BREAK"/>
<word text="bank" sense="bank%1:14:00::" break_level="SPACE_BREAK"/>
<word text="raised" break_level="SPACE_BREAK"/>
<word text="its" break_level="SPACE_BREAK"/>
<word text="interest" break_level="SPACE_BREAK"/>
<word text="rates" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="Reeds" break_level="SENTENCE_BREAK"/>
<word text="grew" break_level="SPACE_BREAK"/>
<word text="on" break_level="SPACE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="far" break_level="SPACE_BREAK"/>
<word text="bank" sense="bank%1:17:01::" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="This" break_level="SENTENCE_BREAK"/>
<word text="plant" sense="plant%1:03:00::" break_level="SPACE_BREAK"/>
<word text="needs" break_level="SPACE_BREAK"/>
<word text="water" break_level="SPACE_BREAK"/>
<word text="and" break_level="SPACE_BREAK"/>
<word text="light" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="The" break_level="SENTENCE_BREAK"/>
<word text="plant" sense="plant%1:06:01::" break_level="SPACE_BREAK"/>
<word text="employs" break_level="SPACE_BREAK"/>
<word text="900" break_level="SPACE_BREAK"/>
<word text="workers" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="The" break_level="SENTENCE_BREAK"/>
<word text="cat" break_level="SPACE_BREAK"/>
<word text="caught" break_level="SPACE_BREAK"/>
<word text="a" break_level="SPACE_BREAK"/>
<word text="mouse" sense="mouse%1:05:00::" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="Click" break_level="SENTENCE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="left" break_level="SPACE_BREAK"/>
<word text="button" break_level="SPACE_BREAK"/>
<word text="of" break_level="SPACE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="mouse" sense="mouse%1:06:00::" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="The" break_level="SENTENCE_BREAK"/>
<word text="boys" break_level="SPACE_BREAK"/>
<word text="ran" sense="run%2:38:00::" break_level="SPACE_BREAK"/>
<word text="across" break_level="SPACE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="field" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="Her" break_level="SENTENCE_BREAK"/>
<word text="aunt" break_level="SPACE_BREAK"/>
<word text="runs" sense="run%2:41:00::" break_level="SPACE_BREAK"/>
<word text="a" break_level="SPACE_BREAK"/>
<word text="small" break_level="SPACE_BREAK"/>
<word text="hotel" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="The" break_level="SENTENCE_BREAK"/>
<word text="bright" sense="bright%3:00:00::" break_level="SPACE_BREAK"/>
<word text="sun" break_level="SPACE_BREAK"/>
<word text="hurt" break_level="SPACE_BREAK"/>
<word text="my" break_level="SPACE_BREAK"/>
<word text="eyes" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="She" break_level="SENTENCE_BREAK"/>
<word text="is" break_level="SPACE_BREAK"/>
<word text="a" break_level="SPACE_BREAK"/>
<word text="bright" sense="bright%5:00:00:intelligent:00" break_level="SPACE_BREAK"/>
<word text="student" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="They" break_level="SENTENCE_BREAK"/>
<word text="worked" break_level="SPACE_BREAK"/>
<word text="hard" sense="hard%4:02:00::" break_level="SPACE_BREAK"/>
<word text="all" break_level="SPACE_BREAK"/>
<word text="summer" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="He" break_level="SENTENCE_BREAK"/>
<word text="hit" break_level="SPACE_BREAK"/>
<word text="the" break_level="SPACE_BREAK"/>
<word text="wall" break_level="SPACE_BREAK"/>
<word text="hard" sense="hard%4:02:01::" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
<word text="The" break_level="SENTENCE_BREAK"/>
<word text="vote" break_level="SPACE_BREAK"/>
<word text="took_place" sense="take_place%2:30:00::" break_level="SPACE_BREAK"/>
<word text="on" break_level="SPACE_BREAK"/>
<word text="Monday" break_level="SPACE_BREAK"/>
<word text="." break_level="SPACE_BREAK"/>
</SimpleWsdDoc>
