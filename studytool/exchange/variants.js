// Keeps one variant of a problem. The front picks it, and the back reads that choice.
// Without scripts or storage both sides show the first, so they always agree.
(function () {
  const page = document.querySelector(".page[data-side]");
  const key = "studytool:" + page.querySelector("[data-pool]").dataset.pool;
  const count = page.querySelectorAll(".questions [data-variant]").length;
  let chosen = 0;
  try {
    const last = sessionStorage.getItem(key);
    if (page.dataset.side === "back") {
      chosen = Number(last) % count;
    } else {
      const skip = last === null ? 0 : 1;
      const pick = (Number(last) + skip + Math.floor(Math.random() * (count - skip))) % count;
      sessionStorage.setItem(key, pick);
      chosen = pick;
    }
  } catch (noStorage) {
    chosen = 0;
  }
  // Removed rather than hidden, so that MathJax typesets only the one.
  for (const variant of page.querySelectorAll("[data-variant]")) {
    if (Number(variant.dataset.variant) === chosen) variant.hidden = false;
    else variant.remove();
  }
})();
