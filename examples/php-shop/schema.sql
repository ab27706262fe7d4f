-- The shop's own stock. Units on sale in seckill are not counted here.
CREATE TABLE stock (sku TEXT PRIMARY KEY, units INTEGER NOT NULL CHECK (units >= 0));
INSERT INTO stock VALUES ('PHONE', 500);

CREATE TABLE orders (
  id TEXT PRIMARY KEY,
  seckill_id TEXT NOT NULL UNIQUE,  -- One win becomes one order, however many requests race.
  seckill_version INTEGER NOT NULL,
  buyer TEXT NOT NULL,
  status TEXT NOT NULL,
  items TEXT NOT NULL,
  total INTEGER NOT NULL,
  currency TEXT NOT NULL,
  pay_by TEXT NOT NULL,
  payment_id TEXT
);

CREATE TABLE settlements (session_id TEXT NOT NULL, number INTEGER NOT NULL, PRIMARY KEY (session_id, number));
