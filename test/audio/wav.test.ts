import { expect, test } from 'vitest';
import { decodeWav } from '../../src/audio/wav.ts';
import { memoryFiles, openWorld } from '../../src/engine/index.ts';
import { hallMap } from '../support/entity-maps.ts';
import { wavFile, writeWav } from '../support/wav-writer.ts';
import { pack } from '../support/zip-writer.ts';

test('PCM is read with its loop point, and a cut file as far as it goes', () => {
  const bytes = writeWav([0, 0.5, -0.5, 0.25], { rate: 8000, loopFrame: 2 });
  expect(decodeWav(bytes)).toEqual({
    sampleRate: 8000,
    channels: [Float32Array.of(0, 0.5, -0.5, 0.25)],
    loopStart: 2 / 8000,
  });
  expect(decodeWav(bytes.subarray(0, -3)).channels[0]).toHaveLength(2);
  expect([decodeWav(bytes.subarray(0, 30)), decodeWav(new Uint8Array(2))]).toEqual([undefined, undefined]);
});

test('ADPCM follows its predictor and adapts its step', () => {
  const format = pack('hh ii hh hhh hhhh', 2, 1, 8000, 0, 9, 4, 12, 6, 2, 256, 0, 512, -256);
  // Straight-line prediction from 100 and 200, with a step of 16 that the code 7 raises to 38.
  const block = pack('b hhh bb', 1, 16, 200, 100, 0x07, 0xf0);
  const [samples] = decodeWav(wavFile({ 'fmt ': format, data: block })).channels;
  expect([...samples].map((sample) => sample * 32768)).toEqual([100, 200, 300, 512, 686, 860]);
});

test("a map's sound is found by its path, or by its name in a sound script", async () => {
  const pakfile = {
    'sound/a/hum.wav': writeWav([0, 1]),
    'scripts/game_sounds_manifest.txt': 'game_sounds_manifest { precache_file "scripts/mine.txt" }',
    'scripts/mine.txt': '"Town.Hum" { rndwave { wave ")a/HUM.wav" } }',
  };
  const entities = ['a\\hum.wav', 'Town.Hum', 'gone.wav'].map((message) => ({ classname: 'ambient_generic', message }));
  const world = await openWorld('m.bsp', { files: memoryFiles({ 'm.bsp': hallMap(entities, { pakfile }) }) });
  const found = await Promise.all(world.entities.map(({ sound }) => world.readSound(sound)));
  expect(found.map((bytes) => bytes?.length)).toEqual([48, 48, undefined]);
});
