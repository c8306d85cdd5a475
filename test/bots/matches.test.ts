import { expect, test } from 'vitest';
import { hasCorpus } from '../support/corpus.ts';
import { isThorough } from '../support/thorough.ts';
import { startMatch, watchMatch } from './match.ts';

const MAPS = ['hns_floppytown_css.bsp', 'fy_simpsons_h.bsp', 'aim_ag_texture2.bsp'];
const MORE_MAPS = ['de_chakalaka.bsp', 'rc_deathmatch1.bsp', 'fy_iceworld_cssource.bsp', 'he_uranium.bsp'];
const worlds = ['yard', 'hills', 'crypt', ...(hasCorpus ? [...MAPS, ...(isThorough ? MORE_MAPS : [])] : [])];

test.each(worlds)(
  'eight bots play two minutes on %s: each scores or dies, and none is stuck',
  async (name) => {
    const sim = await startMatch(name, 8);
    const records = watchMatch(sim, 120);
    sim.dispose();
    expect(records).toHaveLength(8);
    for (const record of records) {
      const story = JSON.stringify(record);
      expect(record.kills + record.deaths, story).toBeGreaterThan(0);
      expect(record.stuck, story).toBeLessThanOrEqual(5);
      expect(record.falls, story).toBeLessThanOrEqual(2);
    }
  },
  120_000,
);
