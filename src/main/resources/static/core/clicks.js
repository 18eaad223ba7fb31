/**
 * The first click of a double click may change the page, so that the second lands on another button: the next run's
 * Cancel, the Cancel that follows Resume, or a dialog's answer. No button or link takes a second click.
 */
export function ignoreDoubleClicks() {
  const ignore = (event) => {
    if (event.detail > 1 && event.target.closest('button, a')) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener('click', ignore, { capture: true });
}
