// The news keeps its size so that it moves no control. This says when there is more, and shows it.

const app = document.getElementById("app");

export function fitNews() {
  const news = app.querySelector(".news");
  if (!news) app.classList.remove("all-news");
  const cutOff = news && news.scrollTop + news.clientHeight < news.scrollHeight - 8;
  app.classList.toggle("more-news", Boolean(cutOff));
}

app.addEventListener("click", ({ target }) => {
  const onNews = target.closest(".news") && !target.closest("a, button");
  app.classList.toggle("all-news", Boolean(onNews) && app.matches(".more-news:not(.all-news)"));
  fitNews();
});
app.addEventListener("scroll", fitNews, { capture: true });
window.addEventListener("resize", fitNews);
fitNews();
