<corpus>
<sentence><wf>He</wf><wf>keeps</wf><wf>his</wf><wf>savings</wf><wf>in</wf><wf>a</wf><instance id="senseval2.d000.s000.t000" lemma="bank" pos="NOUN">bank</instance><wf>.</wf></sentence>
<sentence><wf>The</wf><wf>canoe</wf><wf>drifted</wf><wf>to</wf><wf>the</wf><instance id="senseval2.d000.s001.t000" lemma="bank" pos="NOUN">bank</instance><wf>.</wf></sentence>
<sentence><wf>She</wf><wf>grows</wf><wf>tomato</wf><instance id="senseval2.d000.s002.t000" lemma="plant" pos="NOUN">plants</instance><wf>from</wf><wf>seed</wf><wf>.</wf></sentence>
<sentence><wf>The</wf><wf>car</wf><instance id="senseval3.d000.s003.t000" lemma="plant" pos="NOUN">plant</instance><wf>added</wf><wf>a</wf><wf>night</wf><wf>shift</wf><wf>.</wf></sentence>
<sentence><wf>An</wf><wf>owl</wf><wf>swooped</wf><wf>on</wf><wf>the</wf><instance id="senseval3.d000.s004.t000" lemma="mouse" pos="NOUN">mouse</instance><wf>.</wf></sentence>
<sentence><wf>Drag</wf><wf>the</wf><wf>icon</wf><wf>with</wf><wf>the</wf><instance id="senseval3.d000.s005.t000" lemma="mouse" pos="NOUN">mouse</instance><wf>.</wf></sentence>
<sentence><wf>The</wf><wf>dog</wf><instance id="semeval2007.d000.s006.t000" lemma="run" pos="VERB">ran</instance><wf>after</wf><wf>the</wf><wf>ball</wf><wf>.</wf></sentence>
<sentence><wf>They</wf><instance id="semeval2007.d000.s007.t000" lemma="run" pos="VERB">run</instance><wf>a</wf><wf>school</wf><wf>for</wf><wf>cooks</wf><wf>.</wf></sentence>
<sentence><wf>A</wf><instance id="semeval2013.d000.s008.t000" lemma="bright" pos="ADJ">bright</instance><wf>flash</wf><wf>filled</wf><wf>the</wf><wf>sky</wf><wf>.</wf></sentence>
<sentence><wf>His</wf><wf>daughter</wf><wf>is</wf><wf>very</wf><instance id="semeval2013.d000.s009.t000" lemma="bright" pos="ADJ">bright</instance><wf>.</wf></sentence>
<sentence><wf>The</wf><wf>team</wf><wf>trains</wf><instance id="semeval2013.d000.s010.t000" lemma="hard" pos="ADV">hard</instance><wf>every</wf><wf>day</wf><wf>.</wf></sentence>
<sentence><wf>The</wf><wf>plane</wf><wf>landed</wf><instance id="semeval2015.d000.s011.t000" lemma="hard" pos="ADV">hard</instance><wf>.</wf></sentence>
<sentence><wf>The</wf><wf>race</wf><instance id="semeval2015.d000.s012.t000" lemma="take_place" pos="VERB">takes_place</instance><wf>at</wf><wf>noon</wf><wf>.</wf></sentence>
</corpus>
