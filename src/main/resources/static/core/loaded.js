import { lab } from './lab.js';
import { component, html } from './lit.js';
import { sentence } from './wording.js';

/**
 * Shows `view` of what `load` gives, and loads again when `key` changes. `load` gets its last answer, which stays on
 * show meanwhile. There is one request at a time: a browser opens few connections, and a pile would stall the page.
 */
export const loaded = component((redraw) => {
  let askedFor;
  let loading = false;
  let answer;
  let failure;

  async function ask(load) {
    loading = true;
    try {
      answer = { value: await load(answer?.value) };
      failure = null;
    } catch (error) {
      failure = { message: error.message, at: lab.slowTick };
    }
    loading = false;
    redraw();
  }

  return ({ key, load, view, waiting = 'Loading…' }) => {
    const wanted = JSON.stringify(key);
    if (!loading && (wanted !== askedFor || (failure && failure.at !== lab.slowTick))) {
      askedFor = wanted;
      ask(load);
    }
    const problem = failure && failure.message !== lab.problem ? sentence(failure.message) : '';
    const meanwhile = failure ? '' : html`<p class="soft" aria-busy="true">${waiting}</p>`;
    return html`
      <p class="problem" role="alert" ?hidden=${!problem}>${problem}</p>
      ${answer ? view(answer.value) : meanwhile}`;
  };
});
