import { InputError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { splitLine, splitStatements } from '../../sim/console/console.ts';
import { loadBlocksFor } from '../../sim/console/load-blocks.ts';
import { modelsNamedIn } from '../../sim/console/named-models.ts';
import { stageOf } from '../../sim/create-simulation.ts';
import type { Host } from './host.ts';
import { checkOpen } from './permissions.ts';
import { ROOM_COMMANDS } from './room-commands.ts';
import type { Seat } from './seat.ts';

function refuse(host: Host, seat: Seat, error: unknown): void {
  if (!(error instanceof InputError)) host.hooks.onFault?.(error);
  // The message may hold a path on the server.
  host.answer(seat, error instanceof InputError ? error.problem : 'The server could not do that.', true);
}

function runForRoom(host: Host, seat: Seat, name: string, words: readonly string[]): void {
  const { forAdmins, run } = ROOM_COMMANDS[name];
  if (forAdmins && !seat.visitor.isAdmin) throw new InputError(`"${name}" is for admins. Run "admin TOKEN" first.`);
  const answer = run(host, seat, words);
  if (typeof answer === 'string') host.answer(seat, answer);
  else
    answer?.then(
      (text) => host.answer(seat, text),
      (error) => refuse(host, seat, error),
    );
}

/** True if the statement can run now. One that needs files joins the seat's `lines` once they are read. */
function admitStatement(host: Host, seat: Seat, statement: string): boolean {
  const { sim, keeper } = host.referee;
  const { catalog } = sim.world;
  const [[written, ...words]] = splitStatements(statement);
  const name = written.toLowerCase();
  if (Object.hasOwn(ROOM_COMMANDS, name)) return Boolean(void runForRoom(host, seat, name, words));
  if (!seat.visitor.isAdmin && !keeper.rules.cheats) checkOpen(stageOf(sim), statement);

  const models = modelsNamedIn(statement).filter((model) => !catalog.hasFile(model));
  const loads = [loadBlocksFor(sim.world, statement) ?? [], models.map((model) => catalog.require(model))].flat();
  if (loads.length === 0 && !seat.admitting) return true;
  const turn = Promise.allSettled([seat.admitting, ...loads])
    .then(() => Promise.all(loads))
    .then(
      () => seat.lines.push(statement),
      (error) => refuse(host, seat, error),
    )
    .finally(() => {
      if (seat.admitting === turn) seat.admitting = undefined;
    });
  seat.admitting = turn;
  return false;
}

/** Of a client's console lines, those that go into the simulation with the command that brought them. */
export function admitLines(host: Host, seat: Seat, lines: readonly string[]): string[] {
  const admitted: string[] = [];
  for (const line of lines) {
    try {
      if (line.length > LIMITS.consoleLine)
        throw new InputError(`A line holds at most ${LIMITS.consoleLine} characters.`);
      for (const statement of splitLine(line)) {
        if (!seat.lineAllowance.take(host.referee.sim.state.tick))
          throw new InputError('Too many commands. Slow down.');
        if (admitStatement(host, seat, statement)) admitted.push(statement);
      }
    } catch (error) {
      refuse(host, seat, error);
    }
  }
  return admitted;
}
