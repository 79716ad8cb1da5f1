# Model-written. Each row is one sentence in English, German and Russian.
- [The bank raised its interest rates., Die Bank erhöhte ihre Zinsen., Банк повысил свои ставки.]
- [She owes the bank some money., Sie schuldet der Bank etwas Geld., Она должна банку деньги.]
- [Money lies safe in a bank., Geld liegt sicher auf einer Bank., Деньги надёжно лежат в банке.]
- [This plant needs water., Diese Pflanze braucht Wasser., Этому растению нужна вода.]
- [Frost killed every plant., Frost tötete jede Pflanze., Мороз погубил каждое растение.]
- [The plant uses much water., Das Werk verbraucht viel Wasser., Завод тратит много воды.]
