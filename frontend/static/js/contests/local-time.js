/** Puts each `<time data-local>` in the reader's time zone. */

const { lang } = document.documentElement;
// The browser's own variant of the page's language orders a date as the reader expects.
const locale = navigator.languages.find((each) => each.startsWith(lang)) ?? lang;

for (const time of document.querySelectorAll("time[data-local]")) {
  const moment = new Date(time.getAttribute("datetime") ?? "");
  time.textContent = moment.toLocaleString(locale, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}
