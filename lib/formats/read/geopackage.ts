import type { Database, SqlJsStatic, SqlValue } from 'sql.js';
import { phrase } from '@/lib/errors/phrase';
import { emptyGeometry, type Declaration, type Geometry } from '@/lib/formats/layer';
import { unreadable, type Budget } from '@/lib/formats/limits';
import { excerpt, valuesFrom } from '@/lib/formats/storable';
import { findHeader } from '@/lib/formats/table/find-header';
import type { Cell, Row } from '@/lib/formats/table/row';
import { systemByCode } from '@/lib/geo/reproject';
import type { InputFile, ReadContext, Reader } from './reader';
import { parseWkb } from './wkb';
import { refusingDamage } from './zip';

interface StoredTable {
  columns: string[];
  rows: Generator<SqlValue[]>;
}

/** By the three bits of a geometry's flags that say what box comes before it. */
const ENVELOPE_BYTES = [0, 32, 48, 48, 64];

let engine: Promise<SqlJsStatic> | undefined;

function* query(db: Database, sql: string, values: SqlValue[] = []): Generator<SqlValue[]> {
  const statement = db.prepare(sql, values);
  while (statement.step()) yield statement.get();
  statement.free();
}

/** Only stored values are read. A view or a computed column is a program, and could run for ever. */
function storedTable(db: Database, name: string): StoredTable | null {
  const isStored =
    "SELECT 1 FROM sqlite_master WHERE type = 'table' AND rootpage > 0 AND name = ? COLLATE NOCASE";
  if ([...query(db, isStored, [name])].length === 0) return null;
  const columns = Array.from(query(db, 'SELECT name FROM pragma_table_info(?)', [name]), String);
  const quoted = (identifier: string): string => `"${identifier.replaceAll('"', '""')}"`;
  return { columns, rows: query(db, `SELECT ${columns.map(quoted).join()} FROM ${quoted(name)}`) };
}

/** One of the small tables in which a GeoPackage describes itself. */
function catalogue(db: Database, name: string, budget: Budget): Record<string, SqlValue>[] {
  const { columns = [], rows = [] } = storedTable(db, name) ?? {};
  return Array.from(rows, (row) => {
    budget.spend('values', 500);
    return Object.fromEntries(columns.map((column, at) => [column.toLowerCase(), row[at] ?? null]));
  });
}

function declaredBy(system: Record<string, SqlValue> = {}): Declaration | undefined {
  const { organization, organization_coordsys_id: number, definition } = system;
  const code = /^epsg$/i.test(String(organization)) ? `EPSG:${excerpt(number)}` : undefined;
  if (code && systemByCode(code)) return { code };
  const isDefined = /^\s*(?!LOCAL_CS|ENGCRS)\w+\s*\[/.test(String(definition));
  return isDefined ? { wkt: String(definition) } : code ? { code } : undefined;
}

function geometryOf(blob: SqlValue | undefined, budget: Budget): Geometry {
  if (blob === null || blob === undefined) return emptyGeometry();
  const isMarked = typeof blob === 'object' && blob[0] === 0x47 && blob[1] === 0x50;
  const envelope = isMarked ? ENVELOPE_BYTES[((blob[3] ?? 0) >> 1) & 7] : undefined;
  if (!isMarked || envelope === undefined) return emptyGeometry(phrase('row.badGeometry'));
  return parseWkb(blob.subarray(8 + envelope), budget);
}

/** Pictures and other binary values are left out. */
function cellOf(value: SqlValue | undefined): Cell {
  return typeof value === 'object' || value === '' ? undefined : value;
}

function* rowsOf({ columns, rows }: StoredTable): Generator<Row> {
  yield { number: 0, cells: columns };
  let number = 0;
  for (const row of rows) yield { number: ++number, cells: row.map(cellOf) };
}

async function readLayers(db: Database, prefix: string, context: ReadContext): Promise<void> {
  const { contents } = context;
  const { budget } = contents;
  const [listed = [], geometries = [], systems = []] = [
    'contents',
    'geometry_columns',
    'spatial_ref_sys',
  ].map((name) => catalogue(db, `gpkg_${name}`, budget));
  if (listed.length === 0) throw unreadable('format');

  for (const { table_name: tableName, data_type: kind } of listed) {
    const name = prefix + String(tableName).slice(0, 100);
    const table = storedTable(db, String(tableName));
    const shape = geometries.find((entry) => entry.table_name === tableName);
    if (kind === 'features' && (!table || !shape))
      throw unreadable('view', { name: excerpt(name) });
    if (!table || !shape) {
      // A table with no geometry may still have columns of coordinates. Styles and pictures do not.
      if (table && findHeader([{ number: 0, cells: table.columns }], contents.mission))
        await context.takeTable({ name, format: 'geopackage', rows: rowsOf(table) });
      else contents.ignore(kind === 'tiles' ? 'overlay' : 'attributes', name);
      continue;
    }
    const declared = declaredBy(systems.find(({ srs_id }) => srs_id === shape.srs_id));
    const layer = contents.addLayer(name, 'geopackage', { declared });
    const shapeColumn = String(shape.column_name).toLowerCase();
    const shapeAt = table.columns.findIndex((column) => column.toLowerCase() === shapeColumn);
    let number = 0;
    for (const row of table.rows) {
      budget.spend('values', row.length);
      const entries = table.columns.map((column, at): [string, Cell] => [column, cellOf(row[at])]);
      const values = valuesFrom(entries.filter(([, value]) => value !== undefined));
      contents.add(layer, ++number, values, geometryOf(row[shapeAt], budget));
    }
  }
}

async function readGeoPackage({ bytes, prefix }: InputFile, context: ReadContext): Promise<void> {
  const sqlite = await (engine ??= import('sql.js').then(({ default: start }) => start()));
  await refusingDamage(async () => {
    // QGIS leaves a file marked as having a write-ahead log, which a copy in memory cannot open.
    const db = new sqlite.Database(new Uint8Array(bytes).fill(1, 18, 20));
    try {
      await readLayers(db, prefix, context);
    } finally {
      db.close();
    }
  });
}

export const geoPackageReader: Reader = {
  recognises: ({ bytes }) => bytes.toString('latin1', 0, 16) === 'SQLite format 3\0',
  read: readGeoPackage,
};
