<contextfile><context>
<s><wf>Two</wf><wf lemma="bank" lexsn="1:14:00::">banks</wf><wf>refused</wf><wf>him</wf><wf>a</wf><wf>loan</wf><wf>.</wf></s>
<s><wf>We</wf><wf>fished</wf><wf>from</wf><wf>the</wf><wf>muddy</wf><wf lemma="bank" lexsn="1:17:01::">bank</wf><wf>.</wf></s>
<s><wf>The</wf><wf lemma="plant" lexsn="1:03:00::">plant</wf><wf>has</wf><wf>yellow</wf><wf>flowers</wf><wf>.</wf></s>
<s><wf>A</wf><wf>power</wf><wf lemma="plant" lexsn="1:06:01::">plant</wf><wf>stands</wf><wf>by</wf><wf>the</wf><wf>coast</wf><wf>.</wf></s>
<s><wf>A</wf><wf lemma="mouse" lexsn="1:05:00::">mouse</wf><wf>squeaked</wf><wf>under</wf><wf>the</wf><wf>floor</wf><wf>.</wf></s>
<s><wf>Plug</wf><wf>the</wf><wf lemma="mouse" lexsn="1:06:00::">mouse</wf><wf>into</wf><wf>the</wf><wf>laptop</wf><wf>.</wf></s>
<s><wf>He</wf><wf lemma="run" lexsn="2:38:00::">ran</wf><wf>to</wf><wf>catch</wf><wf>the</wf><wf>bus</wf><wf>.</wf></s>
<s><wf>Who</wf><wf>will</wf><wf lemma="run" lexsn="2:41:00::">run</wf><wf>the</wf><wf>shop</wf><wf>?</wf></s>
<s><wf>The</wf><wf>stars</wf><wf>were</wf><wf lemma="bright" lexsn="3:00:00::">bright</wf><wf>that</wf><wf>night</wf><wf>.</wf></s>
<s><wf>We</wf><wf>hire</wf><wf lemma="bright" lexsn="5:00:00:intelligent:00">bright</wf><wf>young</wf><wf>engineers</wf><wf>.</wf></s>
<s><wf>He</wf><wf>tried</wf><wf lemma="hard" lexsn="4:02:00::">hard</wf><wf>to</wf><wf>please</wf><wf>them</wf><wf>.</wf></s>
<s><wf>She</wf><wf>slammed</wf><wf>the</wf><wf>door</wf><wf lemma="hard" lexsn="4:02:01::">hard</wf><wf>.</wf></s>
<s><wf>No</wf><wf>talks</wf><wf lemma="take_place" lexsn="2:30:00::">took_place</wf><wf>that</wf><wf>year</wf><wf>.</wf></s>
</context></contextfile>
