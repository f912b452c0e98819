// Reads the tagged action that a button or a form on the board stands for.

export function actionOf(control) {
  return JSON.parse(control?.dataset.action ?? "{}");
}

// A field named `units[]` adds to a list, and `hits.legion` to a mapping. Empty ones are left out.
export function actionOfForm(form, submitter) {
  const action = { ...actionOf(form), ...actionOf(submitter) };
  for (const { name } of form.elements) {
    if (name.endsWith("[]")) action[name.slice(0, -2)] = [];
  }
  for (const [name, value] of new FormData(form, submitter)) {
    if (value === "") continue;
    const [field, ...key] = name.split(".");
    if (name.endsWith("[]")) action[name.slice(0, -2)].push(value);
    else if (key.length) action[field] = { ...action[field], [key.join(".")]: value };
    else action[name] = value;
  }
  return action;
}
