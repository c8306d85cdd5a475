import { describe, expect, test } from 'vitest';
import { wheelNotches } from '../../src/app/input/bindings.ts';
import { Controls } from '../../src/app/input/controls.ts';
import { TickClock } from '../../src/app/tick-clock.ts';
import { Button } from '../../src/sim/command.ts';

const buttonsOver = (controls, ticks) => Array.from({ length: ticks }, () => controls.takeCommand(0).buttons);

describe('controls', () => {
  test('a tap shorter than a tick lasts one tick', () => {
    const controls = new Controls();
    controls.press('Space', Button.jump);
    controls.release('Space');
    expect(buttonsOver(controls, 2)).toEqual([Button.jump, 0]);
  });

  test('a release shorter than a tick lasts one tick, and key repeat is no release', () => {
    const controls = new Controls();
    controls.press('Space', Button.jump);
    controls.takeCommand(0);
    controls.press('Space', Button.jump);
    expect(buttonsOver(controls, 1)).toEqual([Button.jump]);
    controls.release('Space');
    controls.press('Space', Button.jump);
    expect(buttonsOver(controls, 3)).toEqual([0, Button.jump, Button.jump]);
  });

  test('a button stays down while either of its keys is', () => {
    const controls = new Controls();
    controls.press('KeyW', Button.forward);
    controls.takeCommand(0);
    controls.press('ArrowUp', Button.forward);
    controls.release('KeyW');
    expect(buttonsOver(controls, 2)).toEqual([Button.forward, Button.forward]);
  });

  test('mouse counts turn the view once, by 0.022 degrees times the sensitivity, and pitch stops short of 90', () => {
    const controls = new Controls();
    controls.moveMouse(300, 0);
    controls.moveMouse(200, -100_000);
    controls.look(2);
    controls.look(2);
    expect((controls.yaw * 180) / Math.PI).toBeCloseTo(-22);
    expect((controls.pitch * 180) / Math.PI).toBeCloseTo(89);
  });

  test('a wheel gives one notch per click on any system, and a touchpad adds up to them', () => {
    for (const deltaY of [53, 100, 120]) expect(wheelNotches({ deltaY, deltaMode: 0 })).toBe(-1);
    expect(wheelNotches({ deltaY: -6, deltaMode: 1 })).toBe(2);
    const controls = new Controls();
    const notches = Array.from({ length: 8 }, () => {
      controls.turnWheel(wheelNotches({ deltaY: -30, deltaMode: 0 }));
      return controls.takeCommand(0).wheel;
    });
    expect(notches).toEqual([0, 0, 0, 1, 0, 0, 0, 1]);
  });
});

describe('the tick clock', () => {
  test.each([7, 30, 60, 144, 500])('keeps real time at %i frames a second', (rate) => {
    const clock = new TickClock(0.015);
    let ticks = 0;
    for (let frame = 0; frame < 10 * rate; frame++) ticks += clock.advance(1 / rate);
    expect(ticks).toBe(666);
    expect(clock.alpha).toBeCloseTo(2 / 3);
  });

  test('does not race to catch up after a stall', () => {
    const clock = new TickClock(1 / 64);
    expect([clock.advance(600), clock.advance(0)]).toEqual([16, 0]);
  });
});
