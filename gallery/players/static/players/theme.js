// Runs before the first paint, so that a page never flashes in the wrong theme. settings.js takes over from it.

try {
  const { theme } = JSON.parse(localStorage.getItem("foothold:settings") ?? "").chosen;
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
} catch {
  // Nothing has been chosen, or the browser's storage is switched off.
}
