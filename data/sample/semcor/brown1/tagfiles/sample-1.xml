<contextfile><context>
<s><wf>She</wf><wf>owes</wf><wf>the</wf><wf lemma="bank" lexsn="1:14:00::">bank</wf><wf>a</wf><wf>large</wf><wf>sum</wf><wf>.</wf></s>
<s><wf>The</wf><wf>river</wf><wf>burst</wf><wf>its</wf><wf lemma="bank" lexsn="1:17:01::">banks</wf><wf>in</wf><wf>May</wf><wf>.</wf></s>
<s><wf>Frost</wf><wf>killed</wf><wf>the</wf><wf>young</wf><wf lemma="plant" lexsn="1:03:00::">plants</wf><wf>.</wf></s>
<s><wf>They</wf><wf>shut</wf><wf>the</wf><wf>steel</wf><wf lemma="plant" lexsn="1:06:01::">plant</wf><wf>down</wf><wf>.</wf></s>
<s><wf lemma="mouse" lexsn="1:05:00::">Mice</wf><wf>had</wf><wf>eaten</wf><wf>the</wf><wf>grain</wf><wf>.</wf></s>
<s><wf>My</wf><wf>wireless</wf><wf lemma="mouse" lexsn="1:06:00::">mouse</wf><wf>needs</wf><wf>a</wf><wf>battery</wf><wf>.</wf></s>
<s><wf>She</wf><wf lemma="run" lexsn="2:38:00::">runs</wf><wf>five</wf><wf>miles</wf><wf>each</wf><wf>morning</wf><wf>.</wf></s>
<s><wf>He</wf><wf lemma="run" lexsn="2:41:00::">ran</wf><wf>the</wf><wf>company</wf><wf>for</wf><wf>years</wf><wf>.</wf></s>
<s><wf>A</wf><wf lemma="bright" lexsn="3:00:00::">bright</wf><wf>lamp</wf><wf>lit</wf><wf>the</wf><wf>desk</wf><wf>.</wf></s>
<s><wf>The</wf><wf lemma="bright" lexsn="5:00:00:intelligent:00">bright</wf><wf>boy</wf><wf>solved</wf><wf>the</wf><wf>puzzle</wf><wf>.</wf></s>
<s><wf>She</wf><wf>studied</wf><wf lemma="hard" lexsn="4:02:00::">hard</wf><wf>for</wf><wf>the</wf><wf>exam</wf><wf>.</wf></s>
<s><wf>It</wf><wf>rained</wf><wf lemma="hard" lexsn="4:02:01::">hard</wf><wf>all</wf><wf>night</wf><wf>.</wf></s>
<s><wf>The</wf><wf>wedding</wf><wf>will</wf><wf lemma="take_place" lexsn="2:30:00::">take_place</wf><wf>in</wf><wf>June</wf><wf>.</wf></s>
</context></contextfile>
