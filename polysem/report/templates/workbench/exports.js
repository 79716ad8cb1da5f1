// The buttons that save work to a file. One in a word's menu takes the word and its grouping along.
addEventListener("click", (event) => {
  const chosen = event.target.closest("[data-export]");
  for (const menu of $$("details.menu[open]")) if (chosen || !menu.contains(event.target)) menu.open = false;
  if (!chosen) return;
  once(async () => {
    await editsDone();
    await download(`/work/${chosen.dataset.export}?${queryOf(chosen.closest("#word") ? asked() : {})}`);
  })(event);
});
