{
  const stepper = document.querySelector(".stepper");
  const steps = stepper.querySelectorAll("template[data-panels]");
  const panels = stepper.querySelectorAll("template.panel");
  const slider = stepper.querySelector("input");
  const [back, next] = stepper.querySelectorAll("button");
  const panelsOf = (step) => step.dataset.panels.split(" ").filter(Boolean);

  const show = () => {
    const at = slider.valueAsNumber;
    const before = panelsOf(steps[Math.max(at - 1, 0)]);
    const drawn = panelsOf(steps[at]).map((number) => {
      const panel = panels[number].content.firstElementChild.cloneNode(true);
      panel.classList.toggle("changed", !before.includes(number));
      return panel;
    });
    const heading = steps[at].dataset.heading;
    stepper.querySelector("output").textContent = `${at + 1} of ${steps.length}${heading && `: ${heading}`}`;
    stepper.querySelector(".told").replaceChildren(steps[at].content.cloneNode(true));
    stepper.querySelector(".panels").replaceChildren(...drawn);
    back.disabled = at === 0;
    next.disabled = at === steps.length - 1;
  };
  const move = (by) => {
    slider.stepUp(by);
    show();
  };

  slider.addEventListener("input", show);
  for (const button of [back, next]) button.addEventListener("click", () => move(Number(button.dataset.by)));
  addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target !== slider && !event.altKey) move(by);
  });
  stepper.hidden = false;
  show();
}
