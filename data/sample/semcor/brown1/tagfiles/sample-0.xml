<contextfile><context>
<s><wf>The</wf><wf lemma="bank" lexsn="1:14:00::">bank</wf><wf>raised</wf><wf>its</wf><wf>interest</wf><wf>rates</wf><wf>.</wf></s>
<s><wf>Reeds</wf><wf>grew</wf><wf>on</wf><wf>the</wf><wf>far</wf><wf lemma="bank" lexsn="1:17:01::">bank</wf><wf>.</wf></s>
<s><wf>This</wf><wf lemma="plant" lexsn="1:03:00::">plant</wf><wf>needs</wf><wf>water</wf><wf>and</wf><wf>light</wf><wf>.</wf></s>
<s><wf>The</wf><wf lemma="plant" lexsn="1:06:01::">plant</wf><wf>employs</wf><wf>900</wf><wf>workers</wf><wf>.</wf></s>
<s><wf>The</wf><wf>cat</wf><wf>caught</wf><wf>a</wf><wf lemma="mouse" lexsn="1:05:00::">mouse</wf><wf>.</wf></s>
<s><wf>Click</wf><wf>the</wf><wf>left</wf><wf>button</wf><wf>of</wf><wf>the</wf><wf lemma="mouse" lexsn="1:06:00::">mouse</wf><wf>.</wf></s>
<s><wf>The</wf><wf>boys</wf><wf lemma="run" lexsn="2:38:00::">ran</wf><wf>across</wf><wf>the</wf><wf>field</wf><wf>.</wf></s>
<s><wf>Her</wf><wf>aunt</wf><wf lemma="run" lexsn="2:41:00::">runs</wf><wf>a</wf><wf>small</wf><wf>hotel</wf><wf>.</wf></s>
<s><wf>The</wf><wf lemma="bright" lexsn="3:00:00::">bright</wf><wf>sun</wf><wf>hurt</wf><wf>my</wf><wf>eyes</wf><wf>.</wf></s>
<s><wf>She</wf><wf>is</wf><wf>a</wf><wf lemma="bright" lexsn="5:00:00:intelligent:00">bright</wf><wf>student</wf><wf>.</wf></s>
<s><wf>They</wf><wf>worked</wf><wf lemma="hard" lexsn="4:02:00::">hard</wf><wf>all</wf><wf>summer</wf><wf>.</wf></s>
<s><wf>He</wf><wf>hit</wf><wf>the</wf><wf>wall</wf><wf lemma="hard" lexsn="4:02:01::">hard</wf><wf>.</wf></s>
<s><wf>The</wf><wf>vote</wf><wf lemma="take_place" lexsn="2:30:00::">took_place</wf><wf>on</wf><wf>Monday</wf><wf>.</wf></s>
</context></contextfile>
