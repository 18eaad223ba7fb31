// lit-html, from its WebJar. It puts every value into the page as text, so nothing from a save or a log can be markup.
import { AsyncDirective, directive } from '../webjars/lit-html/async-directive.js';

export { guard } from '../webjars/lit-html/directives/guard.js';
export { keyed } from '../webjars/lit-html/directives/keyed.js';
export { live } from '../webjars/lit-html/directives/live.js';
export { repeat } from '../webjars/lit-html/directives/repeat.js';
export { html, nothing, render, svg } from '../webjars/lit-html/lit-html.js';

/**
 * A view with a state of its own, which lasts while the view keeps its place in the page. `setUp` is called once, with a
 * function that draws the view again, and returns the view.
 */
export const component = (setUp) =>
  directive(
    class extends AsyncDirective {
      #values;
      #view = setUp(() => this.isConnected && this.setValue(this.#view(...this.#values)));

      render(...values) {
        this.#values = values;
        return this.#view(...values);
      }
    },
  );
