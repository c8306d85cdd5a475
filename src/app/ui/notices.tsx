import type { ComponentChildren } from 'preact';
import type { Progress } from '../../world/layer.ts';

export function LoadingBar({ progress: { label, fraction } }: { progress: Progress }) {
  const percent = Math.round(fraction * 100);
  return (
    <div class="py-loading py-panel" role="progressbar" aria-label="Loading" aria-valuenow={percent}>
      <span>{label}</span>
      <span>{percent}%</span>
      <div>
        <i style={{ width: `${percent}%` }} />
      </div>
    </div>
  );
}

export function Problem({
  text,
  onDismiss,
  children,
}: {
  text: string;
  onDismiss?: () => void;
  children?: ComponentChildren;
}) {
  return (
    <div class="py-problem py-panel">
      <p role="alert">{text}</p>
      {children}
      {onDismiss && (
        <button type="button" aria-label="Dismiss" onClick={onDismiss}>
          ×
        </button>
      )}
    </div>
  );
}
