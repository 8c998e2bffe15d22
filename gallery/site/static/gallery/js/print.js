// Offers Print while the pages are those that the form asks for, and otherwise its own button.

const button = document.querySelector("[data-print]");

if (button) {
  const { form } = button;
  const chosen = () => new URLSearchParams(new FormData(form)).toString();
  const shown = chosen();
  const offer = () => {
    button.hidden = chosen() !== shown;
    form.querySelector("[data-apply]").hidden = !button.hidden;
  };
  button.addEventListener("click", () => print());
  form.addEventListener("input", offer);
  addEventListener("pageshow", () => {
    form.reset();
    offer();
  });
  offer();
}
