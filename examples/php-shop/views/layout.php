<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Example shop</title>
<h1><a href="/">Example shop</a></h1>
<?php require __DIR__ . "/$view.php" ?>
</html>
