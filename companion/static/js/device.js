// What the phone can do for us. Over plain http it offers little, and none of it is needed.

function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  let copied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  if (!copied) {
    field.focus();
    field.setSelectionRange(0, field.value.length);
    copied = document.execCommand("copy");
  }
  const words = copied ? "Copied" : "Selected: now copy it";
  button.textContent = document.getElementById("announcer").textContent = words;
}

stayAwake();
document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches("[data-print]")) window.print();
});
