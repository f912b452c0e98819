// Adds up the points of a form's elements as they are typed.

function addUp(form) {
  const total = form?.querySelector("output.total");
  if (!total) return;
  const counts = [...form.querySelectorAll("[data-price]")];
  const points = counts.reduce((sum, { value, dataset }) => sum + value * dataset.price, 0);
  total.value = points > 0 ? `${points.toLocaleString("en-GB")} ${counts[0].dataset.measure}` : "";
}

document.addEventListener("input", ({ target }) => addUp(target.form));
[...document.forms].forEach(addUp);
