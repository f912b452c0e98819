// Reads what a button or a form on the board stands for: one or more { action, throws, says, about }.

const json = (text, otherwise) => (text ? JSON.parse(text) : otherwise);

export function stepsOf(control, form) {
  if (control?.dataset.steps) return json(control.dataset.steps);
  const data = { ...form?.dataset, ...control?.dataset };
  const action = { ...json(form?.dataset.action), ...json(control?.dataset.action), ...json(control?.dataset.also) };
  if (form) addFields(action, form, control);
  const says = data.says ?? control?.textContent.trim().replace(/\s+/g, " ") ?? action.kind;
  return [{ action, throws: json(data.throws, []), says, about: data.about?.split(" ").filter(Boolean) ?? [] }];
}

// A form that aims lends the actions whichever of its fields they have.
export function aimedSteps(source, query) {
  const steps = json(source.dataset.aims)[query];
  for (const [name, value] of source.matches("form") ? fieldsOf(source) : []) {
    for (const { action } of steps) if (name in action) action[name] = value;
  }
  return steps;
}

export function fieldsOf(form, submitter) {
  const fields = [...new FormData(form)];
  return submitter?.name ? [...fields, [submitter.name, submitter.value]] : fields;
}

// A field named `units[]` adds to a list, and `hits.legion` to a mapping. Empty ones are left out.
function addFields(action, form, submitter) {
  for (const { name } of form.elements) {
    if (name.endsWith("[]")) action[name.slice(0, -2)] = [];
  }
  for (const [name, value] of fieldsOf(form, submitter)) {
    if (value === "") continue;
    const [field, ...key] = name.split(".");
    if (name.endsWith("[]")) action[name.slice(0, -2)].push(value);
    else if (key.length) action[field] = { ...action[field], [key.join(".")]: value };
    else action[name] = value;
  }
}
