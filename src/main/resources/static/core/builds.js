// A build is a DLL together with its shim.cfg.

const sortedEntries = (cfg) => Object.entries(cfg).toSorted(([a], [b]) => (a < b ? -1 : 1));

export const buildKey = (shim) => JSON.stringify([shim?.dll, sortedEntries(shim?.cfg ?? {})]);

export const modeOf = (cfg, hook) => cfg[`hook.${hook}`] ?? cfg.hooks ?? 'trace';

/** Two DLLs may have one id, so the hash is always there. */
export const dllName = ({ dll, buildId }) => [dll.slice(0, 8), buildId].filter(Boolean).join(' ');

export const cfgLines = (cfg) => Object.entries(cfg).map(([key, value]) => `${key}=${value}`);

/** The keys about the trace are left out, as they do not change the game. */
export const cfgName = (cfg) =>
  cfgLines(cfg)
    .filter((line) => !line.startsWith('trace.'))
    .join(' ') || 'hooks=trace';

/** What `cfg` has that `earlier` had not, and the other way round. */
export function cfgChanges(earlier, cfg) {
  const [before, after] = [new Set(cfgLines(earlier)), new Set(cfgLines(cfg))];
  const dropped = Object.keys(earlier).filter((key) => !Object.hasOwn(cfg, key));
  return [...after.difference(before), ...dropped.map((key) => `no ${key}`)];
}
