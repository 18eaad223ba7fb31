// The daemon's REST API, with the login cookie.

async function request(path, options) {
  const response = await fetch(`api/${path}`, options);
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).detail ?? `the daemon answered ${response.status}`);
  return response.status === 204 ? null : response.json();
}

export const get = (path) => request(path);

/** Blank fields and unchosen files are left out. The header proves that the request comes from this page. */
export function post(path, fields = []) {
  const body = new FormData();
  for (const [name, value] of fields) {
    if (value instanceof File ? value.name : value !== '') body.append(name, value);
  }
  return request(path, { method: 'POST', headers: { 'X-Replayd': '1' }, body: [...body].length ? body : null });
}

export async function start(path, fields) {
  location.hash = `#/runs/${(await post(path, fields)).id}`;
}
