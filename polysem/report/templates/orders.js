// The orders of a concordance that do not depend on the senses.
const SORTED_WORDS = 3;  // on one side of the keyword, the nearest first
const collator = new Intl.Collator(undefined, {numeric: true, sensitivity: "accent"});
const wordsOf = (text) => text.match(WORDS) ?? [];

// Those without a key come last.
function alphabetically(keyOf) {
  return (hits) => hits.map((hit) => [keyOf(hit), hit])
    .sort(([one], [other]) => !one - !other || collator.compare(one, other)).map(([, hit]) => hit);
}

const ORDERS = {
  text: {label: "Place in the texts", sorted: (hits) => hits},
  left: {label: "Words before", sorted: alphabetically((hit) => wordsOf(hit.text[0].slice(-80)).slice(-SORTED_WORDS).reverse().join(" "))},
  right: {label: "Words after", sorted: alphabetically((hit) => wordsOf(hit.text[2].slice(0, 80)).slice(0, SORTED_WORDS).join(" "))},
  source: {label: "Source", sorted: alphabetically((hit) => hit.source)},
  date: {label: "Date", sorted: alphabetically((hit) => `${hit.date ?? ""}`), isOffered: (hits) => hits.some((hit) => hit.date)},
};
