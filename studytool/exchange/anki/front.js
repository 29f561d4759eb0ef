// The front: a box or buttons under each prompt. Text only ever goes in as text.
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// AnkiMobile takes a tap for a gesture unless it lands on something "tappable".
function button(className, onTap, ...children) {
  const made = element("button", `tappable ${className}`, ...children);
  made.type = "button";
  made.addEventListener("click", (event) => {
    event.stopPropagation();
    // Or Space, pressed to show the answer, would tap it again.
    if (event.detail) made.blur();
    onTap();
  });
  return made;
}

// Turns each item of a quiz's list into a row that `make` builds, with its letter.
function optionRows(variant, ask, make) {
  const list = [...variant.querySelectorAll("ol.options")].pop();
  list.classList.add("rows");
  return ask.options.map((letter, index) => {
    const item = list.children[index];
    const row = make(letter, element("b", "", letter), element("div", "text", ...item.childNodes));
    item.append(row);
    return row;
  });
}

function afterTap(kind, chosen, option) {
  if (!chosen.includes(option)) return kind === "choice" ? [option] : [...chosen, option];
  return chosen.filter((other) => other !== option);
}

function addButtons(variant, place, ask, save) {
  let answer = null;
  const note = element("div", "aside");
  const make = (option, ...label) => {
    const tap = () => {
      const chosen = afterTap(ask.kind, answer || [], option);
      show(chosen.length ? chosen : null);
    };
    return button("option", tap, ...label, element("span", "badge"));
  };
  const buttons = ask.listed
    ? optionRows(variant, ask, make)
    : ask.options.map((option) => make(option, option));
  const isNone = () => answer !== null && !answer.length;
  const none = button("option", () => show(isNone() ? null : []), "none");
  const more = { set: [none], order: [button("again", () => show(null), "Start again")] };

  function show(chosen) {
    answer = chosen;
    buttons.forEach((each, index) => {
      const position = (answer || []).indexOf(ask.options[index]) + 1;
      each.setAttribute("aria-pressed", position > 0);
      each.lastChild.textContent = position ? (ask.kind === "order" ? position : "●") : "";
    });
    none.setAttribute("aria-pressed", isNone());
    const how = { set: "Tap all that apply.", order: "Tap in order. Tap one again to take it out." };
    note.textContent = `${how[ask.kind] || ""} ${reading(ask, answer).why || ""}`.trim();
    save(answer);
  }
  place.append(element("div", "controls", ...(ask.listed ? [] : buttons), ...(more[ask.kind] || [])), note);
  show(null);
}

// A phone's number pad may have no minus sign, and has no slash.
function extraKeys(box) {
  const key = (label, name, press) => {
    const made = button("key", () => (press(), box.focus()), label);
    made.setAttribute("aria-label", name);
    made.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the keyboard up
    return made;
  };
  const insert = (text) => () => {
    box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input"));
  };
  const switchKeyboard = () => {
    box.inputMode = box.inputMode === "text" ? "decimal" : "text";
    box.blur();
  };
  return [
    key("−", "Minus", insert("-")),
    key("/", "Slash", insert("/")),
    key("abc", "Switch keyboard", switchKeyboard),
  ];
}

// Said while typing, so it must not depend on the right answer.
function remarkOn(ask, typed) {
  const given = reading(ask, typed);
  if (given.verdict) return given.why || (ask.guidance ? `Type ${ask.guidance}.` : "");
  if (!given.value) return "";
  const places = placesTyped(typed);
  if (places === null) return `Read as ${decimalText(given.value, (ask.places || 4) + 2)}.`;
  return places < ask.places ? `Give ${counted(ask.places, "decimal place")}, unless this is exact.` : "";
}

function addBox(place, ask, save, moveOn) {
  const isNumber = ask.kind === "number";
  const box = element("input", "tappable");
  const note = element("div", "aside", remarkOn(ask, ""));
  const attributes = {
    type: "text",
    inputmode: isNumber ? "decimal" : "text",
    enterkeyhint: place.nextElementSibling ? "next" : "done",
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    "aria-label": place.textContent,
  };
  for (const [name, value] of Object.entries(attributes)) box.setAttribute(name, value);
  note.setAttribute("aria-live", "polite");
  const say = (text, isQuery) => {
    note.textContent = text;
    note.classList.toggle("query", isQuery);
  };

  // As at the desk, a rough answer is queried once, and stands if it is given again.
  let queried = null;
  function submit() {
    const given = reading(ask, box.value);
    const query = given.verdict === "unreadable" ? given.why : roughness(ask, box.value, given);
    if (!query || (queried === box.value && !given.verdict)) return moveOn();
    queried = box.value;
    say(query, true);
  }
  box.addEventListener("input", () => {
    save(box.value);
    say(remarkOn(ask, box.value), false);
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) submit();
  });
  // Anki's shortcuts and gestures listen further up the page.
  for (const name of ["keydown", "keypress", "keyup", "click"]) {
    box.addEventListener(name, (event) => event.stopPropagation());
  }
  place.append(element("div", "controls", box, ...(isNumber ? extraKeys(box) : [])), note);
}

// Anki desktop has pycmd and AnkiDroid has showAnswer. Elsewhere the keyboard just goes away.
function turnOver() {
  document.activeElement.blur();
  if (typeof window.showAnswer === "function") window.showAnswer();
  else if (typeof window.pycmd === "function") window.pycmd("ans");
}

function showFront(variant, save) {
  const places = [...variant.querySelectorAll(".ask")];
  const answers = places.map(() => null);
  save(answers);
  places.forEach((place, index) => {
    const ask = JSON.parse(place.dataset.ask);
    const saveOne = (answer) => {
      answers[index] = answer;
      save(answers);
    };
    const next = places[index + 1];
    const moveOn = next ? () => next.querySelector("input, button").focus() : turnOver;
    if (ask.options) addButtons(variant, place, ask, saveOne);
    else addBox(place, ask, saveOne, moveOn);
  });
  // On a phone, the keyboard would cover the question.
  const first = places[0].querySelector("input");
  if (first && !matchMedia("(pointer: coarse)").matches) first.focus({ preventScroll: true });
}
