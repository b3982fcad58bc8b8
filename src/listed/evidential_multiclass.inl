// The entries of gammut/evidential_multiclass.hpp.
GAMMUT_ROWS_CALL(multiclass_call<multiclass_job<label_loss_op, GAMMUT_REAL>>)
GAMMUT_ROWS_CALL(multiclass_call<multiclass_job<votes_loss_op, GAMMUT_REAL>>)
