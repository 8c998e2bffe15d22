// The end of a daily's day, in the visitor's own time, and how long is left until it.

const MINUTE = 60_000;
const TICK_MILLISECONDS = 5000;

const clock = new Intl.DateTimeFormat(undefined, { hour: "numeric", minute: "2-digit" });

function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function duration(milliseconds) {
  const minutes = Math.ceil(milliseconds / MINUTE);
  const words = minutes < 60 ? [minutes, "min"] : [Math.floor(minutes / 60), "h", minutes % 60, "min"];
  return words.join("\u00a0");
}

function update() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    say(time, `at ${clock.format(new Date(time.dateTime))} your time`);
  }
  for (const deadline of document.querySelectorAll("[data-deadline]")) {
    const left = new Date(deadline.querySelector("time").dateTime) - Date.now();
    say(deadline.querySelector("[data-left]"), `, in ${duration(left)}`);
    deadline.querySelector("[data-before]").hidden = left <= 0;
    deadline.querySelector("[data-after]").hidden = left > 0;
  }
}

update();
setInterval(update, TICK_MILLISECONDS);
document.addEventListener("htmx:afterSwap", update);
document.addEventListener("visibilitychange", update);
