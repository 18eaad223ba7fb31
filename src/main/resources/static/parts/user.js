// The user's name, which owns their runs and holds. It is only a courtesy among colleagues, and no login.
import { input } from './fields.js';
import { ask } from './forms.js';

const KEY = 'replayd.name';

export const userName = () => localStorage.getItem(KEY);

export const askName = () =>
  ask({
    title: 'Who are you?',
    text: 'Your runs and holds carry this name. Give the one that you have on the command line.',
    fields: input('owner', { required: true, value: userName() }),
    yes: 'Use this name',
    submit: ({ owner }) => {
      if (!owner.trim()) throw new Error('A name cannot be blank');
      localStorage.setItem(KEY, owner.trim());
    },
  });

/** Asks for the name if this browser does not know it yet. */
export async function requireName() {
  if (!userName()) await askName();
  if (!userName()) throw new Error('This needs your name, so that others can see whose it is');
  return userName();
}
