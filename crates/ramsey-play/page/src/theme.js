// Light or dark: as the system asks, until the person chooses. The choice holds for every game's page.

const THEME_KEY = "ramsey-theme";

/** @param {() => void} use */
function ifStorageAllows(use) {
  try {
    use();
  } catch {
    // The opponent's memory has already said that this browser keeps nothing.
  }
}

export function restoreTheme() {
  ifStorageAllows(() => {
    const theme = localStorage.getItem(THEME_KEY);
    if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
  });
}

export function toggleTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const theme = isDark ? "light" : "dark";
  dataset.theme = theme;
  ifStorageAllows(() => localStorage.setItem(THEME_KEY, theme));
}
