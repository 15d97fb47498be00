// Opens the page in its reader's language. The switch itself needs no script.
const choices = [...document.getElementsByName("language")];
function show(choice) {
  choice.checked = true;
  document.documentElement.lang = choice.id;
  document.title = choice.dataset.title;
}
for (const choice of choices) choice.onchange = () => show(choice);
const matches = navigator.languages.map((tag) => choices.find(({ id }) => id === tag.slice(0, 2)));
show(matches.find(Boolean) || choices[0]);
