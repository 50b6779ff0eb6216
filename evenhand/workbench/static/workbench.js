// Keyboard short cuts. A button has `data-key` for Ctrl and that letter, or `data-plain-key` for a key by itself.
addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("input, textarea, [contenteditable], .q-dialog");
  const needsArrows = event.target.closest("[role=slider], [role=log]");
  let button = null;
  if ((event.ctrlKey || event.metaKey) && !event.altKey && /^[syz]$/i.test(event.key)) {
    const letter = event.shiftKey && event.key.toLowerCase() === "z" ? "y" : event.key.toLowerCase();
    if (letter === "s" || !isTyping) button = document.querySelector(`[data-key=${letter}]`);
  } else if (!isTyping && !needsArrows && !event.altKey && /^\w+$/.test(event.key)) {
    button = document.querySelector(`[data-plain-key="${event.key}"]:not(.hidden)`);
  }
  if (!button) return;
  event.preventDefault();
  const focused = document.activeElement;
  focused.blur(); // which sends whatever was being typed
  setTimeout(() => {
    button.click();
    focused.focus();
  }, 30);
});

// The button of the move that was just made is gone, and the keyboard would have to start again from the top.
function focusAfterMove() {
  setTimeout(() => {
    if (document.activeElement === document.body) document.querySelector(".moves button")?.focus({ preventScroll: true });
  }, 50);
}
