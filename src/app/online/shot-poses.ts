import type { NetStats } from '../../client/index.ts';
import type { ShownHitboxes } from '../../render/index.ts';

export interface ShotPose extends ShownHitboxes {
  label: string;
}

/** What `net_hitboxes on` draws of the last shot. Where they agree, the later covers the earlier. */
export function shotPoses({ lastShot }: Readonly<NetStats>): ShotPose[] {
  if (!lastShot?.poses) return [];
  const { seen, rewound, present } = lastShot.poses;
  const outcome = (hit: readonly number[] = []) => (hit.includes(rewound.id) ? 'hit' : 'miss');
  const poses: ShotPose[] = [
    { pose: present, color: [1, 0.8, 0], label: 'Where they were by then' },
    { pose: rewound, color: [0, 0.45, 1], label: `As the server rewound: ${outcome(lastShot.confirmed)}` },
  ];
  if (seen) poses.splice(1, 0, { pose: seen, color: [1, 0, 0], label: `On your screen: ${outcome(lastShot.seen)}` });
  return poses;
}
