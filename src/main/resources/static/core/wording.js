// The daemon speaks of the command line's flags, and gives times in UTC. This puts its words into the dashboard's.
import { when } from './format.js';

/** The label of each field of a form, by its name in REST. */
export const LABELS = {
  accept: 'Rules for known differences',
  affected: 'Only the affected turns',
  all: 'Every chain',
  allowIdle: 'Hooks that may stay idle',
  bisect: 'Bisect if it fails',
  cfg: 'shim.cfg',
  continuous: 'Always play on',
  extend: 'Extend the chain',
  for: 'For how long',
  force: 'Release by force',
  keepGoing: 'Keep going',
  label: 'Label',
  like: 'Like the chain',
  maxWait: 'Longest wait for a VM',
  name: 'Name',
  next: 'Play next',
  noNewCode: 'No new code',
  olderThan: 'Older than',
  owner: 'Your name',
  reload: 'Load every turn',
  requireHook: 'Hooks that must run',
  save: 'Save',
  seed: 'Seed save',
  set: 'Settings',
  shim: 'Shim DLL',
  strict: 'Strict',
  supersede: 'Supersede',
  to: 'New name',
  turns: 'Turns',
  unattended: 'Unattended',
};

/** The flags that are not just their field's name with dashes. */
const FIELD_OF_FLAG = { 'shim-cfg': 'cfg', as: 'owner' };

/** What stands for a command here. One that the dashboard cannot do stays as it is. */
const COMMANDS = [
  [/`replayd calibrate[^`]*`( \(add --unattended[^)]*\))?/g, '“Calibrate”, under “Start a run”'],
  [/`replayd record`/g, '“Record”'],
  [/`replayd verify ([\w.-]+)`/g, 'verify of $1'],
  [/`replayd doctor`/g, '“Check the lab”'],
  [/`replayd chains`/g, 'the page “Chains”'],
  [/`replayd coverage`/g, 'the chain’s page'],
  [/`replayd release --force`/g, `“${LABELS.force}”`],
  [/`replayd release`/g, '“Release”'],
  [/ \(REST: \w+\)/g, ''],
];

const COMMAND_OR_FLAG = /`[^`]*`|(?<![\w-])--([a-z][a-z-]*)/g;
const MISSING_FIELD = /^(\w+)(?= is missing$)/;
const INSTANT = /\b\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?Z/g;

const quotedLabel = (field, otherwise) => (Object.hasOwn(LABELS, field) ? `“${LABELS[field]}”` : otherwise);

const fieldOf = (flag) => FIELD_OF_FLAG[flag] ?? flag.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());

export const reworded = (text) =>
  COMMANDS.reduce((words, [command, here]) => words.replace(command, here), text ?? '')
    .replace(COMMAND_OR_FLAG, (found, flag) => (flag ? quotedLabel(fieldOf(flag), found) : found))
    .replace(MISSING_FIELD, (field) => quotedLabel(field, field))
    .replace(INSTANT, (instant) => (Number.isNaN(Date.parse(instant)) ? instant : when(instant)));

/** The same, with a full stop. It gets no capital, as it may begin with a name. */
export const sentence = (text) => reworded(text).replace(/(?<![.?!])$/, '.');
