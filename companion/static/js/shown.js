// The one element that screens are swapped into, and the screen that is in it.

export const app = document.getElementById("app");
export const screen = () => app.firstElementChild;
export const pathOf = (url) => url?.split("?")[0];
