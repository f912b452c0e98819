// Keeps the total in step as a line-up is typed. The server has the last word.
const form = document.getElementById("line-up");
const allowed = Number(form.dataset.allowed);
const shown = (ap) => Math.round((ap / form.dataset.rate) * 100) / 100;

function total() {
  let spent = Number(form.dataset.generals);
  for (const input of form.querySelectorAll("[data-price]")) {
    spent += input.dataset.price * input.value;
  }
  const output = form.querySelector("output");
  output.value = `${shown(spent)} of ${shown(allowed)} ${form.dataset.measure}${spent > allowed ? `: ${shown(spent - allowed)} over` : ""}`;
  output.classList.toggle("over", spent > allowed);
}

form.addEventListener("input", total);
total();
