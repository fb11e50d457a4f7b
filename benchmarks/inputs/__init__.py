"""The benchmark's inputs. Each is a folder that holds a ground truth, `gt*`, and a dump, `pred*`."""
