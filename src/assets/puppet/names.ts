import { InputError } from '../../core/errors.ts';
import { describeUnknown } from '../../core/suggest.ts';
import type { Zone } from '../avatar/hitboxes.ts';
import type { Clip, PuppetData } from './puppet-data.ts';

// What clips and bones are for, by the names that Mixamo, Rigify, Unreal, VRM and asset packs give them.

/** `mixamorig:LeftUpLeg` gives `mixamorig left up leg`. */
export function wordsOf(name: string): string {
  const spaced = name.replace(/([a-z])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])|([A-Za-z])(?=\d)/g, '$& ');
  return spaced
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim();
}

/** For each, what a clip's name holds, best first. */
export const AVATAR_CLIPS = {
  idle: [/\bidle\b/, /\b(stand|standing|static|breathing)\b/],
  walk: [/^(?!.*crouch).*\bwalk(ing)?\b/],
  run: [/\b(run|running|jog|jogging)\b/, /\bsprint(ing)?\b/],
  jump: [/\bjump(ing)?\b/],
  fall: [/\b(fall|falling)\b(?!.*\b(death|die))/, /\bjump (idle|loop)\b/],
  crouch: [/\b(crouch|crouching|duck)\b/],
  crouchWalk: [/\bcrouch(ed|ing)? (walk|walking|fwd|forward)\b|\bwalk(ing)? crouch/, /\bsneak(ing)?\b/],
  swim: [/\bswim(ming)?\b/],
  climb: [/\b(climb|climbing|ladder)\b/],
  sit: [/\b(sit|sitting|seated|drive)\b/],
  aim: [/\baim(ing)?\b/, /\bhold(ing)?\b/],
  fire: [/\b(fire|firing|shoot|shooting)\b/, /\b(attack|punch|slash|swing)\b/],
  reload: [/\breload(ing)?\b/],
  death: [/\b(death|die|dying)\b/],
};

export const VIEWMODEL_CLIPS = {
  idle: [/\bidle\b/],
  draw: [/\b(draw|deploy|equip|take|raise)\b/],
  fire: [/^(?!.*\balt\b).*\b(fire|firing|shoot|shot)\b/, /\b(attack|swing|slash|throw|use)\b/],
  altfire: [/\b(alt ?fire|secondary)\b/],
  reload: [/\breload(ing)?\b/],
};

export type AvatarClip = keyof typeof AVATAR_CLIPS;
export type ViewmodelClip = keyof typeof VIEWMODEL_CLIPS;

/** The index of the name that someone wrote. Throws `InputError`, with the likely one. */
export function findNamed(items: readonly { name: string }[], noun: string, written: string): number {
  const names = items.map(({ name }) => name);
  const index = names.includes(written)
    ? names.indexOf(written)
    : names.findIndex((name) => wordsOf(name) === wordsOf(written));
  if (index < 0) throw new InputError(describeUnknown(noun, written, names.filter(Boolean)));
  return index;
}

/** Of the clips that fit, the one with the plainest name. In `chosen`, false leaves a role empty. */
export function matchClips<Role extends string>(
  clips: readonly Clip[],
  clues: Record<Role, RegExp[]>,
  chosen: Partial<Record<Role, string | false>>,
): Partial<Record<Role, Clip>> {
  // Blender puts the armature's name before a bar, and Mixamo its own after one.
  const plain = (name: string) => wordsOf(name.replace(/^[^|]*\|/, '').replace(/\|?mixamo\.com.*/, ''));
  const ranked = clips
    .map((clip) => ({ clip, words: plain(clip.name) }))
    .sort((a, b) => a.words.length - b.words.length);
  const found: Partial<Record<Role, Clip>> = {};
  for (const role of Object.keys(clues) as Role[]) {
    const written = chosen[role];
    if (written) found[role] = clips[findNamed(clips, 'clip', written)];
    else if (written === undefined)
      found[role] = clues[role].map((clue) => ranked.find(({ words }) => clue.test(words))).find(Boolean)?.clip;
  }
  return found;
}

/** A bone that is none of these, such as a finger or a jaw, belongs to the one that it hangs from. */
const BONES: [RegExp, Zone | 'torso' | undefined][] = [
  [/\b(thumb|index|middle|ring|pinky|little|finger|palm|toes?|ball|end|top|twist|ik|pole|target|slot)\b/, undefined],
  [/\b(head|skull)\b/, 'head'],
  [/\b((upper|lower|fore)?arm|elbow|hand|wrist)\b/, 'arms'],
  [/\b((upper|lower|up)?leg|thigh|shin|calf|knee|foot|ankle)\b/, 'legs'],
  [/\b(neck|chest|shoulder|clavicle|breast)\b/, 'chest'],
  [/\b(hips?|pelvis|abdomen)\b/, 'stomach'],
  [/\b(spine|torso|body)\b/, 'torso'],
];

/** `torso` is left to be settled by height. */
export function zoneOfBone(name: string): Zone | 'torso' | undefined {
  const words = wordsOf(name);
  // Rigify's spine runs on through the neck to the head.
  if (/\bspine 006$/.test(words)) return 'head';
  return BONES.find(([clue]) => clue.test(words))?.[1];
}

/** The right hand, or else the end of the right arm. −1 if there is neither. */
export function findRightHand({ nodes, bones }: PuppetData): number {
  // The node that holds a skinned mesh may be named for a limb too, but it does not move.
  const moving = new Set(bones.map(({ node }) => node));
  for (const [node, { parent }] of nodes.entries()) if (moving.has(parent)) moving.add(node);
  const names = nodes.map(({ name }, node) => (moving.has(node) && zoneOfBone(name) === 'arms' ? wordsOf(name) : ''));
  const hand = names.findIndex((words) => /\b(r|right)\b/.test(words) && /\b(hand|wrist)\b/.test(words));
  return hand >= 0 ? hand : names.findLastIndex((words) => /\b(r|right)\b/.test(words));
}
