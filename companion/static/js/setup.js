// While names are typed, Enter goes to the next seat instead of starting the table too soon.

const seats = [...document.querySelectorAll(".seat > input")];

seats.forEach((seat, index) => {
  seat.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const next = seat.value.trim() && seats[index + 1];
    (next || seat.form.querySelector(".primary")).focus();
  });
});
