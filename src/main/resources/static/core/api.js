// The daemon's REST API, with the login cookie.

const LOGGED_OUT = 'This browser is no longer logged in. Load the page again to see how to log in';

async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch((cause) => {
    throw new Error('The daemon does not answer', { cause });
  });
  if (response.ok) return response.status === 204 ? null : response.json();
  if (response.status === 401) throw new Error(LOGGED_OUT);
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The daemon answered ${response.status}`);
}

const isGiven = (value) => (value instanceof File ? value.name !== '' : value != null && value !== '');

/** An object as a form's fields. A list is a repeated field. Blank values and unchosen files are left out. */
export const fieldsOf = (values) =>
  Object.entries(values).flatMap(([name, value]) =>
    [value]
      .flat()
      .filter(isGiven)
      .map((one) => [name, one]),
  );

/** `patience` is in milliseconds, and by default has no end. */
export function get(path, query = {}, patience = null) {
  const search = new URLSearchParams(fieldsOf(query));
  return request(search.size ? `${path}?${search}` : path, { signal: patience && AbortSignal.timeout(patience) });
}

/** A browser does not send a file that has changed since it was chosen, and fails as if the daemon were gone. */
const checkUnchanged = (file) =>
  file
    .slice(0, 1)
    .arrayBuffer()
    .catch((cause) => {
      throw new Error(`${file.name} has changed since you chose it; choose it again`, { cause });
    });

/** The header proves that the request comes from this page. */
async function send(path, body, headers) {
  const parts = body instanceof FormData ? [...body.values()] : [body];
  await Promise.all(parts.filter((part) => part instanceof File).map(checkUnchanged));
  return request(path, { method: 'POST', headers: { 'X-Replayd': '1', ...headers }, body });
}

export function post(path, values = {}) {
  const fields = fieldsOf(values);
  const body = new FormData();
  for (const [name, value] of fields) body.append(name, value);
  return send(path, fields.length ? body : null);
}

export const postZip = (path, file) => send(path, file, { 'Content-Type': 'application/zip' });

export const chainPath = (name) => `chains/${encodeURIComponent(name)}`;
