import type { Sequence } from '../assets/rig.ts';
import type { Gesture, HandAction } from './handling.ts';

/** For each action, what its sequence's activity or else its name looks like, best first. */
const CLUES: Record<HandAction | 'idle', RegExp[]> = {
  idle: [/_vm_idle$/, /idle/],
  draw: [/_vm_(draw|deploy)$/, /draw|deploy/],
  fire: [/_vm_primaryattack$/, /_vm_(misscenter|throw)$/, /fire|shoot|attack/, /swing|slash|throw|stab|hit/],
  altfire: [/_vm_secondaryattack$/, /_vm_(misscenter2|swinghard|haulback)$/, /altfire|stab|throw_?low|lob/],
  reload: [/_vm_reload$/, /reload/],
};

/** Seconds. A held trigger repeats a sequence no faster. */
const SHORTEST_REPEAT = 0.1;

export type HeldSequences = Partial<Record<keyof typeof CLUES, Sequence>>;

export function findHeldSequences(sequences: readonly Sequence[]): HeldSequences {
  const find = (clues: RegExp[]) =>
    clues
      .map((clue) =>
        sequences.find(({ activity, name }) => clue.test(activity.toLowerCase()) || clue.test(name.toLowerCase())),
      )
      .find(Boolean);
  const found: HeldSequences = Object.fromEntries(
    Object.entries(CLUES).map(([action, clues]) => [action, find(clues)]),
  );
  return { ...found, idle: found.idle ?? sequences[0] };
}

/** What is playing and how far in. An action plays to its end, again while its button stays down, and then it idles. */
export function heldSequenceAt(sequences: HeldSequences, gesture: Gesture | undefined, time: number) {
  const sequence = gesture && sequences[gesture.action];
  let idleSince = 0;
  if (sequence) {
    const period = Math.max(sequence.seconds, SHORTEST_REPEAT);
    idleSince = gesture.start + period * (1 + Math.floor((gesture.end - gesture.start) / period));
    if (time < idleSince)
      return { sequence, seconds: Math.min(Math.max(0, time - gesture.start) % period, sequence.seconds) };
  }
  const { idle } = sequences;
  return idle && { sequence: idle, seconds: idle.seconds > 0 ? Math.max(0, time - idleSince) % idle.seconds : 0 };
}
