// Keys are named by position (`event.code`), so the layout is the same on every keyboard.
// Mouse buttons are `Mouse0` and so on. An action with the name of a `Button` holds that button.

export const ACTION_GROUPS = {
  Moving: {
    forward: ['Forward', 'KeyW'],
    back: ['Back', 'KeyS'],
    left: ['Left', 'KeyA'],
    right: ['Right', 'KeyD'],
    jump: ['Jump', 'Space'],
    crouch: ['Crouch', 'KeyC'],
    sprint: ['Sprint, snap angles', 'ShiftLeft'],
    walk: ['Walk', 'AltLeft'],
    noclip: ['Fly', 'KeyV'],
    camera: ['Camera', 'KeyF'],
  },
  Building: {
    fire: ['Grab, fire', 'Mouse0'],
    altfire: ['Freeze, second fire', 'Mouse2'],
    use: ['Use, rotate', 'KeyE'],
    reload: ['Reload, unfreeze, cancel', 'KeyR'],
    spawnMenu: ['Spawn menu', 'KeyQ'],
    physgun: ['Physgun', 'Digit1'],
    toolgun: ['Tool gun, next mode', 'Digit2'],
    hands: ['Hands', 'Digit3'],
    clay: ['Clay', 'KeyK'],
    beam: ['Beam', 'KeyL'],
    undo: ['Undo', 'KeyZ'],
    redo: ['Redo', 'KeyY'],
  },
  Blocks: {
    slot1: ['Block or weapon 1', 'Digit4'],
    slot2: ['Block or weapon 2', 'Digit5'],
    slot3: ['Block or weapon 3', 'Digit6'],
    slot4: ['Block or weapon 4', 'Digit7'],
    slot5: ['Block or weapon 5', 'Digit8'],
    slot6: ['Block or weapon 6', 'Digit9'],
    slot7: ['Block or weapon 7', 'Digit0'],
    pickBlock: ['Pick block', 'Mouse1'],
    blockMode: ['Build, select, make a prop', 'KeyM'],
  },
  'Surf and bunny-hop': {
    restart: ['Restart the run', 'KeyT'],
    savepos: ['Save position', 'KeyX'],
    loadpos: ['Load position', 'KeyG'],
    posslot: ['Next position slot', 'KeyB'],
    speedometer: ['Speedometer', 'KeyN'],
  },
  'Motors and thrusters': {
    driveForward: ['Drive forward', 'ArrowUp'],
    driveBack: ['Drive back', 'ArrowDown'],
    driveLeft: ['Drive left', 'ArrowLeft'],
    driveRight: ['Drive right', 'ArrowRight'],
    driveUp: ['Drive up', 'PageUp'],
    driveDown: ['Drive down', 'PageDown'],
  },
  Screen: {
    console: ['Console', 'Backquote'],
    chat: ['Chat', 'Enter'],
    scores: ['Scoreboard', 'Tab'],
    hints: ['Hints', 'KeyH'],
    debug: ['Debug figures', 'F3'],
    editor: ['Between a level and its editor', 'KeyP'],
  },
} as const;

type Groups = typeof ACTION_GROUPS;
export type Action = { [Group in keyof Groups]: keyof Groups[Group] }[keyof Groups];

/** No two actions share a key. */
export type Bindings = Readonly<Record<Action, string>>;

export const ACTIONS: Readonly<Record<Action, readonly [label: string, key: string]>> = Object.assign(
  {},
  ...Object.values(ACTION_GROUPS),
);

const ACTION_NAMES = Object.keys(ACTIONS) as Action[];

export const DEFAULT_BINDINGS = Object.fromEntries(ACTION_NAMES.map((name) => [name, ACTIONS[name][1]])) as Bindings;

/** Both Shifts are one key, and so are both Alts. */
export function keyOf(code: string): string {
  return code.replace(/^(Shift|Alt)Right$/, '$1Left');
}

/** Ctrl is left to the browser because Ctrl+W closes the tab. */
export function isBindable(key: unknown): key is string {
  const known =
    /^(Key[A-Z]|Digit\d|Numpad\w+|Intl\w+|F\d\d?|Mouse[0-4]|Arrow(Up|Down|Left|Right)|Page(Up|Down)|(Shift|Alt)Left|Bracket(Left|Right)|Space|Tab|Enter|Backspace|CapsLock|Insert|Delete|Home|End|Backquote|Minus|Equal|Backslash|Semicolon|Quote|Comma|Period|Slash)$/;
  return typeof key === 'string' && known.test(key);
}

export function actionOn(bindings: Bindings, key: string): Action | undefined {
  return ACTION_NAMES.find((name) => bindings[name] === key);
}

/** An action that had the key takes this one's old key, so none is ever left without. */
export function rebind(bindings: Bindings, action: Action, key: string): Bindings {
  const other = actionOn(bindings, key);
  return { ...bindings, ...(other && { [other]: bindings[action] }), [action]: key };
}

/** Takes what is sound in stored data, and the defaults for the rest. */
export function parseBindings(stored: unknown): Bindings {
  return ACTION_NAMES.reduce((bindings, action) => {
    const key = (stored as Record<string, unknown> | null)?.[action];
    return isBindable(key) ? rebind(bindings, action, key) : bindings;
  }, DEFAULT_BINDINGS);
}
