import { setTheme } from "../dashboard/theme.js";

function isDark() {
  const { theme } = document.documentElement.dataset;
  return theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

/** Switching back forgets the choice, so that the page follows the wall or the system again. */
export function switchTheme() {
  const wasDark = isDark();
  setTheme(null);
  const choice = isDark() !== wasDark ? null : wasDark ? "light" : "dark";
  setTheme(choice);
  try {
    if (choice) localStorage.setItem("theme", choice);
    else localStorage.removeItem("theme");
  } catch (_storageIsBlocked) {
    // It then lasts as long as the page.
  }
}
