import { Fragment } from 'react';
import type { Point } from './gestures.ts';
import type { Box } from './marks.ts';
import type { Description } from './targets.ts';

interface Props {
  box: Box;
  /** Where the pointer is, if it is the pointer that asks. */
  point: Point | null;
  room: { width: number; height: number };
  description: Description;
}

const OFFSET = 14;

/** Outlines a thing, and describes it on the side that has more room. */
export function Tip({ box, point, room, description: { headings, facts } }: Props) {
  const { x, y } = point ?? { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const place = {
    ...(x < room.width / 2 ? { left: x + OFFSET } : { right: room.width - x + OFFSET }),
    ...(y < room.height / 2 ? { top: y + OFFSET } : { bottom: room.height - y + OFFSET }),
  };
  return (
    <>
      <div
        className="heatmap-outline"
        style={{ left: box.x, top: box.y, width: box.width, height: box.height }}
      />
      <div className="heatmap-detail" role="tooltip" style={place}>
        {headings.map((heading, i) =>
          i === 0 ? <b key={i}>{heading}</b> : <p key={i}>{heading}</p>,
        )}
        {facts.length > 0 && (
          <dl>
            {facts.map(([name, value], i) => (
              <Fragment key={i}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </Fragment>
            ))}
          </dl>
        )}
      </div>
    </>
  );
}
