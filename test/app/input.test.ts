import { describe, expect, test } from 'vitest';
import { DEFAULT_BINDINGS, parseBindings, rebind } from '../../src/app/input/bindings.ts';
import { Controls } from '../../src/app/input/controls.ts';
import { readStick } from '../../src/app/input/gamepad.ts';
import { wheelNotches } from '../../src/app/input/wheel.ts';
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

  test('with a prop in the beam, use sends the mouse to the prop and keeps the view still', () => {
    const controls = new Controls();
    const sweep = () => {
      controls.moveMouse(100, 0);
      controls.look(1);
      const { yaw, turnYaw } = controls.takeCommand(0);
      return [yaw, turnYaw].map((radians) => Math.round((radians * 1800) / Math.PI));
    };
    controls.press('KeyE', Button.use);
    expect(sweep()).toEqual([-22, 0]);
    controls.follow({ grip: {}, mode: 'walk' });
    expect([sweep(), sweep()]).toEqual([
      [-22, -22],
      [-22, -22],
    ]);
  });

  test('a stick is still inside its dead zone, starts gently, keeps its direction and stops at 1', () => {
    expect([readStick(0.1, -0.12), readStick(Number.NaN, 0), readStick()]).toEqual([
      [0, 0],
      [0, 0],
      [0, 0],
    ]);
    expect(readStick(0.2, 0)[0]).toBeLessThan(0.05);
    expect(readStick(0.9, 1.2)).toEqual([expect.closeTo(0.6), expect.closeTo(0.8)]);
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

describe('bindings', () => {
  test('taking the key of another action swaps the two', () => {
    expect(rebind(DEFAULT_BINDINGS, 'jump', 'KeyE')).toEqual({ ...DEFAULT_BINDINGS, jump: 'KeyE', use: 'Space' });
  });

  test('what was stored comes back, and what is unsound is left out', () => {
    const rotated = rebind(rebind(DEFAULT_BINDINGS, 'forward', 'KeyS'), 'forward', 'Mouse0');
    expect(parseBindings(JSON.parse(JSON.stringify(rotated)))).toEqual(rotated);
    for (const stored of [null, 7, 'KeyW', [], { jump: 'Escape', use: 3, back: 'ControlLeft', dance: 'KeyW' }]) {
      expect(parseBindings(stored)).toEqual(DEFAULT_BINDINGS);
    }
    const keys = Object.values(parseBindings({ forward: 'KeyP', back: 'KeyP', left: 'KeyD' }));
    expect(new Set(keys).size).toBe(keys.length);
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
