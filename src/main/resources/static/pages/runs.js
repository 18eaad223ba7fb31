// Every run, with filters. They are kept in the address, so that a list can be linked to.
import { fieldsOf } from '../core/api.js';
import { lab } from '../core/lab.js';
import { component, html } from '../core/lit.js';
import { input, select, valuesOf } from '../parts/fields.js';
import { pagedRuns, runTable } from '../parts/run-table.js';

const FILTERS = ['chain', 'label', 'owner', 'kind', 'verdict'];
const KINDS = ['verify', 'suite', 'bisect', 'record', 'sweep', 'calibrate'];
const VERDICTS = [
  'MATCH',
  'ACCEPTED',
  'DIVERGED',
  'CRASHED',
  'UNSTABLE',
  'INCOMPLETE',
  'REFUSED',
  'RECORDED',
  'IDENTICAL',
  'CALIBRATED',
];

export const runsPage = component((redraw) => {
  let filters;

  function onInput(event) {
    filters = valuesOf(event.currentTarget);
    const query = new URLSearchParams(fieldsOf(filters));
    history.replaceState(null, '', query.size ? `#/runs?${query}` : '#/runs');
    redraw();
  }

  return (query) => {
    filters ??= Object.fromEntries(FILTERS.map((name) => [name, query.get(name)]));
    // What the address asks for is offered even if it is unknown, so that the form never hides a filter.
    const choice = (name, label, values) => {
      const value = query.get(name);
      return select(name, [...new Set([...values, value])].filter(Boolean), { label, none: 'any', value });
    };
    const empty = fieldsOf(filters).length ? 'No run passes these filters.' : 'No runs yet.';
    return html`
      <h1>Runs</h1>
      <form class="filters" aria-label="Filters" @input=${onInput} @change=${onInput}
        @submit=${(event) => event.preventDefault()}>
        ${input('label', { value: query.get('label'), placeholder: 'any part of it' })}
        ${input('owner', { label: 'Owner', value: query.get('owner'), placeholder: 'the whole name' })}
        ${choice(
          'chain',
          'Chain',
          lab.chains.map((chain) => chain.name),
        )}
        ${choice('kind', 'Kind', KINDS)}
        ${choice('verdict', 'Verdict', VERDICTS)}
      </form>
      <article>${pagedRuns(filters, (runs) => runTable(runs, empty))}</article>`;
  };
});
