import { dot, normalize, subtract, vec3 } from '../../core/vec3.ts';
import type { Stage } from '../../sim/stage.ts';
import { eyePosition, viewDirection } from '../../sim/view.ts';
import { copyHitPose } from '../../sim/weapons/hitboxes.ts';
import type { Verdict } from '../protocol.ts';

/** Whoever is nearest the middle of the shooter's view, as the stage's sight has them and as they are. */
export function posesAimedAt({ sight, state }: Stage, shooter: number): Verdict['poses'] {
  const me = state.players.find(({ id }) => id === shooter)!;
  const [eye, aim, way] = [eyePosition(vec3(), me), viewDirection(vec3(), me), vec3()];
  const closeness = (pose: (typeof sight.players)[number]) =>
    dot(aim, normalize(way, subtract(way, pose.position, eye)));
  const [rewound] = sight.players.filter(({ id }) => id !== shooter).sort((a, b) => closeness(b) - closeness(a));
  const present = state.players.find(({ id }) => id === rewound?.id);
  return present && { rewound: copyHitPose(rewound), present: copyHitPose(present) };
}
