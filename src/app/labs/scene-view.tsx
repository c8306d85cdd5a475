import { useEffect, useRef, useState } from 'preact/hooks';
import { Choices, Slider } from '../ui/fields.tsx';
import type { Scene } from './lab.ts';
import { Pen } from './pen.ts';

export function SceneView({ scene }: { scene: Scene }) {
  const controls = Object.entries(scene.controls);
  const [values, setValues] = useState(Object.fromEntries(controls.map(([key, { value }]) => [key, value])));
  const [figures, setFigures] = useState<Record<string, string>>({});
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    let isCurrent = true;
    Promise.resolve(scene.measure?.(values)).then(
      (data) => isCurrent && setFigures(scene.draw(new Pen(canvas.current!), values, data)),
      (error) => isCurrent && setFigures({ 'It could not run': error.message }),
    );
    return () => {
      isCurrent = false;
    };
  }, [scene, values]);
  return (
    <section class="py-scene" aria-label={scene.title}>
      <h2>{scene.title}</h2>
      <p>{scene.text}</p>
      <canvas ref={canvas} role="img" aria-label={`A picture: ${scene.title}`} />
      <div class="py-panel">
        {controls.map(([key, control]) => {
          const onChange = (value: number | string) => setValues((old) => ({ ...old, [key]: value }));
          return 'choices' in control ? (
            <Choices key={key} {...control} value={String(values[key])} onChange={onChange} />
          ) : (
            <Slider
              key={key}
              {...control}
              value={Number(values[key])}
              text={values[key] + control.unit}
              onChange={onChange}
            />
          );
        })}
        <dl>
          {Object.entries(figures).map(([label, figure]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{figure}</dd>
            </div>
          ))}
        </dl>
      </div>
    </section>
  );
}
