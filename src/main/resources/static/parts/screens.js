// Pictures of the game's screen, live or stored, and marks on them.
import { component, html, live, svg } from '../core/lit.js';
import { shown } from './basics.js';

const DRAG_PIXELS = 4;
const PLAYING_MILLIS = 500;
/** The picture of a VM that no run is at costs the hypervisor a screen dump. */
const RESTING_MILLIS = 2500;

/** It asks for the next picture only once the last has come, and shows none if the daemon has none. */
export const liveScreen = component((redraw) => {
  let askedAt = 0;
  let loading = false;
  let seen = false;
  const onAnswer = (event) => {
    loading = false;
    seen = event.type === 'load';
    redraw();
  };
  return (vm) => {
    const pause = vm.state === 'busy' || !seen ? PLAYING_MILLIS : RESTING_MILLIS;
    if (!loading && !document.hidden && Date.now() - askedAt >= pause) {
      askedAt = Date.now();
      loading = true;
    }
    return html`
      <img class="screen" src="api/vms/${vm.id}/screen.jpg?at=${askedAt}" alt="The screen now" draggable="false"
        ?hidden=${!seen} @load=${onAnswer} @error=${onAnswer}>
      <div class="screen blank" ?hidden=${seen}>No picture</div>`;
  };
});

/** A picture with boxes and a ring on it, which are in the picture's own pixels. */
export const marked = component((redraw) => {
  let size = '1024 768';
  const onLoad = {
    capture: true,
    handleEvent: ({ target }) => {
      size = `${target.naturalWidth} ${target.naturalHeight}`;
      redraw();
    },
  };
  const box = ({ x, y, width, height }) => svg`<rect x=${x} y=${y} width=${width} height=${height} />`;
  return (picture, regions, click) => html`
    <div class="marked" @load=${onLoad}>
      ${picture}
      <svg viewBox="0 0 ${size}" aria-hidden="true">
        ${regions.map(box)}${shown(click, () => svg`<circle cx=${click.x} cy=${click.y} r="12" />`)}
      </svg>
    </div>`;
});

const REGION = ['x', 'y', 'width', 'height'];

/** It goes by the marks' layer, since a live picture has no size of its own while the next one loads. */
function pixelAt(event) {
  const layer = event.currentTarget.querySelector('svg');
  const bounds = layer.getBoundingClientRect();
  const scale = layer.viewBox.baseVal.width / bounds.width;
  return [event.clientX - bounds.left, event.clientY - bounds.top].map((at) => Math.max(0, Math.round(at * scale)));
}

/**
 * Lets the user mark a click, and perhaps a region, on a picture. The number fields are the truth, so a keyboard can do
 * it all. `click` names the click's two fields. Whenever `round` changes, the fields go back to `initial`.
 */
export const picker = component((redraw) => {
  let values = {};
  let shownRound = null;
  let from;

  function set(changes) {
    values = { ...values, ...changes };
    redraw();
  }

  function drag(event) {
    const [x, y] = pixelAt(event);
    const [width, height] = [Math.abs(x - from[0]), Math.abs(y - from[1])];
    if (width + height <= DRAG_PIXELS) return false;
    set({ x: Math.min(x, from[0]), y: Math.min(y, from[1]), width, height });
    return true;
  }

  const given = (names) => names.every((name) => String(values[name] ?? '') !== '');

  const field = (label, name, required) => html`
    <label><span>${label}</span>
      <input type="number" name=${name} min="0" ?required=${required} .value=${live(String(values[name] ?? ''))}
        @input=${(event) => set({ [name]: event.target.value })}>
    </label>`;

  return (picture, { click: [clickX, clickY], withRegion = false, round, initial }) => {
    if (round !== shownRound) [shownRound, values] = [round, { ...initial }];
    const onDown = (event) => {
      from = pixelAt(event);
    };
    const onMove = (event) => withRegion && from && event.buttons && drag(event);
    const onUp = (event) => {
      if (from && !(withRegion && drag(event))) set({ [clickX]: from[0], [clickY]: from[1] });
      from = null;
    };
    const ring = given([clickX, clickY]) && { x: values[clickX], y: values[clickY] };
    return html`
      <div class="picking">
        <div class="picker" @pointerdown=${onDown} @pointermove=${onMove} @pointerup=${onUp}>
          ${marked(picture, withRegion && given(REGION) ? [values] : [], ring)}
        </div>
        <div class="numbers">
          ${shown(withRegion, () => REGION.map((name) => field(`Region ${name}`, name, true)))}
          ${field('Click x', clickX, !withRegion)}${field('Click y', clickY, !withRegion)}
        </div>
      </div>`;
  };
});
