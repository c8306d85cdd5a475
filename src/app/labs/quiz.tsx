import { useState } from 'preact/hooks';
import type { Question } from './lab.ts';

export function Quiz({ questions }: { questions: readonly Question[] }) {
  const [picks, setPicks] = useState<readonly (number | undefined)[]>(questions.map(() => undefined));
  const score = questions.filter(({ right }, n) => picks[n] === right).length;
  return (
    <section class="py-quiz" aria-label="Quiz">
      <h2>Quiz {!picks.includes(undefined) && <span class="py-value">{`${score} of ${questions.length}`}</span>}</h2>
      {questions.map(({ text, answers, right, why }, n) => {
        const pick = picks[n];
        return (
          <fieldset key={text} class="py-panel" aria-label={text}>
            <b>{text}</b>
            {answers.map((answer, index) => (
              <button
                key={answer}
                type="button"
                class="py-button"
                aria-disabled={pick !== undefined}
                data-verdict={
                  pick === undefined ? undefined : index === right ? 'right' : index === pick ? 'wrong' : 'other'
                }
                onClick={() => setPicks((old) => old.with(n, old[n] ?? index))}
              >
                {answer}
              </button>
            ))}
            <p role="status">
              {pick !== undefined && `${pick === right ? 'Right.' : `No. The answer: ${answers[right]}.`} ${why}`}
            </p>
          </fieldset>
        );
      })}
    </section>
  );
}
