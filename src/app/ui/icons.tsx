/** Strokes on a 24 × 24 grid. */
const PATHS: Readonly<Record<string, string | undefined>> = {
  physgun: 'M2 11h10v5H8l-1 4H4l.5-4H2zM12 11l3-2M12 16l3 2M15 13.5q3 0 3.5-4M16 3h6v6h-6z',
  toolgun: 'M3 10h14v5H9l-1 6H4l1-6H3zM17 12.5h5M5 10V5h7v5',
  hands:
    'M8 13V5.5a1.5 1.5 0 013 0V11V4a1.5 1.5 0 013 0v7V6a1.5 1.5 0 013 0v6V9a1.5 1.5 0 013 0v6a6 6 0 01-6 6h-2q-3 0-5-3l-3-5q1.5-2 4 1',
  clay: 'M2 20q2-11 8-11 3 0 3 3a3.5 3.5 0 007 0q2 3 2 8zM14.5 6a2 2 0 104 0 2 2 0 10-4 0',
  beam: 'M2 18a3 3 0 106 0 3 3 0 10-6 0M7.5 15.5L12 14l-1-4 6-3M19 2v2M22 5h-2M21 9l-1.5-1.5M15 3l1.5 1.5',
  weld: 'M3 12h9v9H3zM12 8h9v9h-9zM8 8L6 5M11 5V2M5 9H2',
  rope: 'M3 6a2 2 0 104 0 2 2 0 10-4 0M17 6a2 2 0 104 0 2 2 0 10-4 0M5 8q7 22 14 0',
  hinge: 'M3 12a9 9 0 1018 0 9 9 0 10-18 0M10 12a2 2 0 104 0 2 2 0 10-4 0M12 3v7M4.2 16.5l6-3.5M19.8 16.5l-6-3.5',
  thruster: 'M9 3h6v4l3 6H6l3-6zM9 16v3M12 16v6M15 16v3',
  color: 'M12 3q7 8 7 12a7 6.5 0 01-14 0q0-4 7-12z',
  duplicate: 'M9 9h12v12H9zM5 15H3V3h12v2',
  remove: 'M4 7h16M9 7V3h6v4M6 7l1 14h10l1-14M10 11v6M14 11v6',
  search: 'M4 10.5a6.5 6.5 0 1013 0 6.5 6.5 0 10-13 0M15.5 15.5L21 21',
  close: 'M6 6l12 12M18 6L6 18',
  play: 'M8 6l10 6-10 6z',
  menu: 'M4 6h16M4 12h16M4 18h16',
  pause: 'M8 5v14M16 5v14',
  spawn: 'M12 2l9 5v10l-9 5-9-5V7zM3 7l9 5 9-5M12 12v10',
  build: 'M3 13h9v8H3zM12 13h9v8h-9zM7.5 5h9v8h-9z',
  select: 'M3 8V3h5M16 3h5v5M21 16v5h-5M8 21H3v-5M9 9h6v6H9z',
  prop: 'M13 3l8 5-5 8-8-5zM3 21h18M4 12l2 1.5M7 16l2 1.5',
  undo: 'M8 4L3 9l5 5M3 9h11a6 6 0 010 12h-4',
  camera: 'M3 7h12v10H3zM15 11l6-4v10l-6-4',
};

export function Icon({ name }: { name: string }) {
  return (
    <svg class="py-icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name] ?? PATHS.toolgun} />
    </svg>
  );
}
